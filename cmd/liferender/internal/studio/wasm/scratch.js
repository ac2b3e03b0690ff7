// Temporary files, in memory. A large WebP waits in one until its size is known,
// and Go's wasm_exec.js has no files at all.

/** @typedef {(error: Error | null, result?: number | object) => void} Done */
/** @typedef {(fd: number, buffer: Uint8Array<ArrayBuffer>, offset: number, length: number, position: number | null, done: Done) => void} Transfer */

/** Lets Go create files, append to them and read them back. It can open no others. */
export function lendScratchFiles() {
  /** @type {Map<number, Blob>} */
  const files = new Map();
  let lastFd = 100;
  const exclusive = 0x80;
  const writeToConsole = fs.write.bind(fs);
  Object.assign(fs.constants, { O_RDWR: 0x2, O_CREAT: 0x40, O_EXCL: exclusive });

  /** @type {(path: string, flags: number, mode: number, done: Done) => void} */
  const open = (_path, flags, _mode, done) => {
    if (!(flags & exclusive)) return done(Object.assign(new Error("no such file"), { code: "ENOENT" }));
    files.set(++lastFd, new Blob());
    done(null, lastFd);
  };

  /** @type {Transfer} */
  const write = (fd, buffer, offset, length, position, done) => {
    const file = files.get(fd);
    if (!file) return writeToConsole(fd, buffer, offset, length, position, done);
    files.set(fd, new Blob([file, buffer.subarray(offset, offset + length)]));
    done(null, length);
  };

  /** @type {Transfer} */
  const read = (fd, buffer, offset, length, position, done) => {
    const part = (files.get(fd) ?? new Blob()).slice(position ?? 0, (position ?? 0) + length);
    buffer.set(new Uint8Array(new FileReaderSync().readAsArrayBuffer(part)), offset);
    done(null, part.size);
  };

  /** @type {(fd: number, done: Done) => void} */
  const close = (fd, done) => {
    files.delete(fd);
    done(null);
  };

  Object.assign(fs, { open, write, read, close });
}
