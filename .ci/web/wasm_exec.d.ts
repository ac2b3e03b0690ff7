// Go's own script, which internal/tools/site copies from the toolchain.
export {};

declare global {
  class Go {
    importObject: WebAssembly.Imports;
    run(instance: WebAssembly.Instance): Promise<void>;
  }
  var fs: { constants: Record<string, number>; write: Function };
}
