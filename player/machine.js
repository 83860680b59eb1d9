// One instance of the console in WebAssembly. wasm/machine.c describes what it exports.

/** @typedef {Record<string, (...values: (number | boolean)[]) => number> & {memory: WebAssembly.Memory}} Machine */

/** Not an Error, whose stack trace would cost more than the attempt. */
const ABANDONED = Symbol();

/** @param {WebAssembly.Module} module */
export async function newMachine(module) {
  const env = {
    abandon() {
      throw ABANDONED;
    },
    /** @param {number} cpu @param {number} run @param {number} amount */
    attempt(cpu, run, amount) {
      try {
        return machine.runAttempt(cpu, run, amount);
      } catch (thrown) {
        if (thrown !== ABANDONED) throw thrown;
        return false;
      }
    },
  };
  const machine = /** @type {Machine} */ ((await WebAssembly.instantiate(module, { env })).exports);
  return machine;
}
