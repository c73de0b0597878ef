// Starts a WebAssembly build of the library.

/** The C library links a few system calls that are never made: there are no files here. */
export async function instantiate(
  bytes: BufferSource,
  page: WebAssembly.ModuleImports = {},
): Promise<WebAssembly.Exports> {
  const badDescriptor = 8;
  const system = new Proxy({}, { get: () => () => badDescriptor });
  const { instance } = await WebAssembly.instantiate(bytes, {
    wasi_snapshot_preview1: system,
    page,
  });
  (instance.exports._initialize as () => void)();
  return instance.exports;
}
