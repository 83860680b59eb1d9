// Reads the spec's JSON Schema.

/**
 * `ref` is the name in `$defs` that it came from.
 * @typedef {{ref?: string, [keyword: string]: any}} Schema
 */

/** A copy in which each `$ref` is filled in. @param {any} node @param {Schema} [root] @returns {any} */
export function resolved(node, root = node) {
  if (typeof node !== "object" || node === null) return node;
  if (Array.isArray(node)) return node.map((item) => resolved(item, root));
  const { $ref, ...own } = node;
  const ref = $ref?.split("/").at(-1);
  const members = Object.entries({ ...(ref && root.$defs[ref]), ...own });
  return { ...Object.fromEntries(members.map(([key, value]) => [key, resolved(value, root)])), ...(ref && { ref }) };
}

/** The member of a `oneOf` that has this `type`. @param {Schema} schema @param {unknown} type @returns {Schema | undefined} */
export const variantOf = (schema, type) =>
  schema.oneOf.find((/** @type {Schema} */ variant) => variant.properties.type.const === type);

/** The first branch, however deep among `anyOf`, that passes. @param {Schema} schema @param {(branch: Schema) => unknown} test @returns {Schema | undefined} */
export function branchOf(schema, test) {
  if (test(schema)) return schema;
  return schema.anyOf?.map((/** @type {Schema} */ branch) => branchOf(branch, test)).find(Boolean);
}

/** Where a slider for it runs, if one suits. @param {Schema} schema @returns {[number, number] | undefined} */
export function sliderRange(schema) {
  const WIDEST = 400;
  const slider = schema.$defs?.slider;
  const { minimum, maximum } = slider ?? schema;
  return slider || maximum - minimum <= WIDEST ? [minimum, maximum] : undefined;
}

/** Whether it may be a formula or keyframes. @param {Schema} schema */
export const isValue = ({ ref = "" }) => ["value", "spanValue", "switch"].includes(ref);
