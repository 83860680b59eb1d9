// Decides what a drop is for. It changes nothing.
import { kindAt } from "../controls/fields.js";
import { SCROLL_PLANES } from "../work/editor.js";
import { fileNamed, haveSameBytes, latestOfEachName, textOf } from "../work/files.js";
import { parseObject } from "../work/json.js";
import { needsOf } from "../work/uploads.js";
import { baseName } from "../work/work.js";
import { about, namesOf, notNeeded, refusalOf } from "./decision.js";
import {
  freestPlane,
  isTable,
  placeAseprite,
  placeAt,
  placeImages,
  placeTable,
  sheetNameOf,
  showAlone,
  withFileAt,
} from "./placing.js";
import { sceneFor, specFor } from "./starters.js";

/** @import { Kind, OwnFile } from "../work/files.js" */
/** @import { Path } from "../work/json.js" */
/** @import { Work } from "../work/work.js" */
/** @import { Decision, Situation } from "./decision.js" */

/** @template Item @param {Item[]} all @param {Item[]} some */
const without = (all, some) => all.filter((item) => !some.includes(item));

/** Until its maps and tilesets have come, there is no telling which pictures a work needs. @param {string[]} missing */
const hidesNeeds = (missing) => missing.some((name) => /\.(tmx|tmj|tsx|tsj|json|xml)$/i.test(name));

/** @param {string[]} missing */
const namesOfPaths = (missing) => namesOf(missing.map((path) => ({ name: baseName(path) })));

/** @param {string[]} missing */
const stillNeeds = (missing) => (missing.length ? [`It still needs ${namesOfPaths(missing)}.`] : []);

/** The decision, with a word on the files of the drop that it had no use for. @param {Decision} decision @param {OwnFile[]} rest */
const leaving = (decision, rest) => ({ ...decision, said: [...decision.said, ...notNeeded(rest)] });

/** @param {OwnFile} lead @param {OwnFile[]} files @param {string} how */
const opening = (lead, files, how) =>
  `Opened ${lead.name} ${how}${about(without(files, [lead]), (names) => `, with ${names}`)}.`;

/** A spec opens even with a fault, since it can be mended here. @param {Situation} situation @param {OwnFile} spec @returns {Promise<Decision>} */
async function openSpec({ work: before, files, waiting }, spec) {
  const text = await textOf(spec.blob);
  const dropped = files.filter(({ kind }) => kind !== "spec" && kind !== "rom");
  const pool = latestOfEachName([...before.files, ...waiting.files, ...dropped.toReversed()]);
  const needs = parseObject(text) && (await needsOf({ text, files: pool }).catch(() => undefined));
  const kept =
    !needs || hidesNeeds(needs.missing) ? latestOfEachName([...dropped, ...(needs?.used ?? [])]) : needs.used;
  const said = [opening(spec, kept, "as a new project"), ...stillNeeds(needs?.missing ?? [])];
  return leaving(
    { work: { text, files: kept }, isNew: true, said, waiting: { files: [] } },
    without(files, [spec, ...kept]),
  );
}

/** symbol.txt and rom.out say the same, so the smaller will do. @param {OwnFile[]} files */
const symbolsAmong = (files) =>
  files
    .filter(({ kind }) => kind === "symbols")
    .sort((a, b) => a.blob.size - b.blob.size)
    .slice(0, 1);

/** @param {Situation} situation @param {OwnFile} rom @returns {Promise<Decision>} */
async function openRom({ work: before, files }, rom) {
  const options = before.rom?.name === rom.name ? before.rom.options : undefined;
  const work = { text: "", files: [rom, ...symbolsAmong(files)], rom: { name: rom.name, options: options ?? {} } };
  const refusal = await refusalOf(work, work.files);
  const outdated = options && work.files.length === 1 ? symbolsAmong(before.files) : [];
  const said = [
    opening(rom, work.files, options ? "as a new build, with the same script" : "as a new project"),
    ...about(outdated, (name) => `The old ${name} would name the wrong functions, so drop the new one too.`),
  ];
  return leaving(refusal ? { said: [refusal] } : { work, isNew: !options, said }, without(files, work.files));
}

/** @param {Situation} situation @param {OwnFile} symbols @returns {Promise<Decision>} */
async function addSymbols({ work: before, files }, symbols) {
  if (!before.rom) return { said: [`${symbols.name} names a ROM’s functions. Drop it with its ROM, or after it.`] };
  const work = { ...before, files: [...without(before.files, symbolsAmong(before.files)), symbols] };
  const refusal = await refusalOf(work, [symbols]);
  const said = [refusal ?? `${symbols.name} now names the functions in ${before.rom.name}. See Inspect.`];
  return leaving({ work: refusal ? undefined : work, said }, without(files, [symbols]));
}

/** A map waits until all its files have come. @param {Situation} situation @param {OwnFile} map @param {Path} [target] @returns {Promise<Decision>} */
async function openMap({ work: before, files, waiting }, map, target) {
  const offered = latestOfEachName([...waiting.files, ...files.toReversed()]);
  const own = { text: specFor(map), files: latestOfEachName([...before.files, ...offered]) };
  const { used, missing } = await needsOf(own);
  const brought = used.filter((file) => offered.includes(file));
  if (missing.length) {
    const unsure = hidesNeeds(missing) ? offered.filter(({ kind }) => kind === "image" || kind === "tileset") : [];
    const held = latestOfEachName([...brought, ...unsure]);
    const company = about(without(held, [map]), (names) => `, with ${names},`);
    const said = [`${map.name}${company} is waiting for ${namesOfPaths(missing)}. Drop that here too.`];
    return leaving({ said, waiting: { files: held, target } }, without(files, held));
  }
  // Where the daemon cannot make a scene of the map, the trial below says why.
  const scene = target ? undefined : await sceneFor(map, used).catch(() => undefined);
  const work = target
    ? withFileAt({ ...before, files: latestOfEachName([...before.files, ...brought]) }, map.name, target)
    : { text: scene?.text ?? own.text, files: used };
  const refusal = await refusalOf(work, brought, target && before);
  const said = [refusal ?? opening(map, used, target ? "in this project" : "as a new project")];
  if (scene?.losses && !refusal) said.push(scene.losses);
  const rest = without([...new Set([...waiting.files, ...files])], used);
  return leaving({ work: refusal ? undefined : work, isNew: !target, said, waiting: { files: [] } }, rest);
}

/**
 * The files of the drop that the work lacks, and those that are new versions of its own, under their names there.
 * @param {Situation} situation
 */
async function supplies({ work, files, isPasted }) {
  const before = await needsOf(work).catch(() => ({ used: [], missing: [] }));
  const renamed = files.map((file) => {
    const olds = before.used.filter((old) => fileNamed(files, old.name) === file);
    return olds.length === 1 ? { ...file, name: olds[0].name } : file;
  });
  // Every pasted picture is called image.png.
  const offered = renamed.filter((file) => !(isPasted && fileNamed(work.files, file.name)));
  const isRelevant = before.missing.length || offered.some((file) => fileNamed(before.used, file.name));
  if (!isRelevant) return { taken: [], rest: files, missing: [] };
  const { used, missing } = await needsOf({ ...work, files: latestOfEachName([...work.files, ...offered]) });
  const mayCount = (/** @type {OwnFile} */ { kind }) => hidesNeeds(missing) && (kind === "image" || kind === "tileset");
  const taken = offered.filter((file) => used.includes(file) || mayCount(file));
  return { taken, rest: files.filter((_, k) => !taken.includes(renamed[k])), missing };
}

/** @param {Work} before @param {{taken: OwnFile[], rest: OwnFile[], missing: string[]}} supplied @returns {Promise<Decision>} */
async function supply(before, { taken: offered, rest, missing }) {
  /** @param {OwnFile} file */
  const oldOf = (file) => before.files.find(({ name }) => name === file.name);
  const same = [];
  for (const file of offered) {
    const old = oldOf(file);
    if (old && (await haveSameBytes(old, file))) same.push(file);
  }
  const taken = without(offered, same);
  const work = { ...before, files: latestOfEachName([...before.files, ...taken]) };
  const newer = taken.filter(oldOf);
  const refusal = missing.length ? undefined : await refusalOf(work, taken, before);
  const said = [
    ...about(newer, (names) => `Replaced ${names} with the new version.`),
    ...about(without(taken, newer), (names) => `Added ${names} to this project.`),
    ...about(same, (names) => `This project already has ${names}.`),
    ...stillNeeds(missing),
  ];
  return leaving(refusal ? { said: [refusal] } : { work, said }, rest);
}

/** Aseprite's JSON waits for its picture. Undefined where the drop has neither. @param {Situation} situation @param {OwnFile | undefined} dropped @returns {Promise<Decision | undefined>} */
async function addSprite({ work, files, waiting, target }, dropped) {
  const json = dropped ?? waiting.files.find(({ kind }) => kind === "aseprite");
  if (!json) return undefined;
  const name = await sheetNameOf(json);
  const sheet = fileNamed(dropped ? [...work.files, ...files] : files, name);
  if (sheet) {
    const placed = await placeAseprite(work, json, sheet, dropped ? target : waiting.target);
    return leaving({ ...placed, waiting: dropped ? undefined : { files: [] } }, without(files, [json, sheet]));
  }
  const said = [`${json.name} is waiting for ${name}. Drop that here too.`];
  return dropped && leaving({ said, waiting: { files: [json], target } }, without(files, [json]));
}

/** A picture with the name of one plane's may be meant for the other, so while that is free nothing is overwritten. @param {Work} work @param {OwnFile} file */
async function mayBeOtherLayer(work, file) {
  const old = work.files.find(({ name }) => name === file.name);
  const isLayer = SCROLL_PLANES.some((plane) => parseObject(work.text).planes?.[plane]?.image === file.name);
  return old && isLayer && freestPlane(work).isFree && !(await haveSameBytes(old, file));
}

/** @param {Situation} situation @returns {Promise<Decision>} */
export async function decide(situation) {
  const { work, files, waiting } = situation;
  /** @param {Kind} kind */
  const all = (kind) => files.filter((file) => file.kind === kind);
  const [spec] = all("spec").sort((a, b) => Number(b.name === "spec.json") - Number(a.name === "spec.json"));
  if (spec) return openSpec(situation, spec);
  const [rom] = all("rom");
  if (rom) return openRom(situation, rom);
  if (all("symbols").length === files.length) return addSymbols(situation, symbolsAmong(files)[0]);

  const target = parseObject(work.text) && situation.target;
  const [aimed, another] = target ? all(kindAt(target)) : [];
  const [lead] = [...all("map"), ...all("chart")];
  if (aimed?.kind === "map") return openMap(situation, aimed, target);
  const [aseprite] = target?.[0] === "sprites" ? all("aseprite") : [];
  const aimedSprite = aseprite && (await addSprite(situation, aseprite));
  if (aimedSprite) return aimedSprite;
  if (aimed && !another && (lead ?? aimed) === aimed)
    return leaving(await placeAt(work, aimed, target), without(files, [aimed]));

  const waitingMap = waiting.files.find(({ kind }) => kind === "map");
  if (waitingMap && !lead) {
    const { missing } = await needsOf({ text: specFor(waitingMap), files: waiting.files });
    if (hidesNeeds(missing) || missing.some((name) => fileNamed(files, name)))
      return openMap(situation, waitingMap, parseObject(work.text) && waiting.target);
  }

  const supplied = await supplies(situation);
  if (lead && supplied.rest.includes(lead))
    return lead.kind === "map" ? openMap(situation, lead) : leaving(await showAlone(lead), without(files, [lead]));
  const sprite = await addSprite(
    situation,
    supplied.rest.find(({ kind }) => kind === "aseprite"),
  );
  if (sprite) return sprite;
  const isAmbiguous = files.length === 1 && supplied.taken.length && (await mayBeOtherLayer(work, supplied.taken[0]));
  if (supplied.taken.length && !isAmbiguous) return supply(work, supplied);

  const table = files.find(isTable);
  if (table) return leaving(await placeTable(work, table, target), without(files, [table]));
  if (all("binary").length + all("symbols").length === files.length) return openRom(situation, all("binary")[0]);
  if (all("tileset").length) {
    const held = [...all("tileset"), ...all("image")];
    const said = [`Keeping ${namesOf(held)} until the map comes. Drop that here too.`];
    return leaving(
      { said, waiting: { ...waiting, files: latestOfEachName([...waiting.files, ...held]) } },
      without(files, held),
    );
  }
  const placed = await placeImages(situation, all("image"));
  if (isAmbiguous) placed.offers = { [`Replace ${supplied.taken[0].name} instead`]: () => supply(work, supplied) };
  return leaving(placed, without(files, all("image")));
}
