// What player.mk builds for the bundler to take in as text.
declare module "console.wasm.gz" {
  const base64: string;
  export default base64;
}
declare module "player.css.txt" {
  const css: string;
  export default css;
}
