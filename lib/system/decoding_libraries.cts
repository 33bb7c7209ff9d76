/** Loads the libraries on first use, without `await`, which only CommonJS can do. They take 50 ms to start. */

export = {
  detector: (): typeof import("jschardet") => require("jschardet"),
  codecs: (): typeof import("iconv-lite") => require("iconv-lite"),
};
