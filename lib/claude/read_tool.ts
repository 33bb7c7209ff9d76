/** Telling a refused Read from its result alone, since PostToolBatch carries no error flag. */

/** How a result starts when the permission check let the Read through, or was never reached. */
const NOT_A_REFUSAL = new RegExp(
  `^(?:<tool_use_error>)?(?:${
    [
      String.raw`\s*\d+[\t→]`,
      "<system-reminder>",
      "File does not exist",
      "File content .{1,40} exceeds maximum",
      "InputValidationError",
      "EISDIR",
      "This tool cannot read binary files",
      "File has an image extension",
      "Wasted call",
      "File unchanged",
    ].join("|")
  })`,
);

/** A refusal can be worded freely by a person or a hook, so whatever is not recognised counts as one. */
export function wasReadRefused(response: unknown): boolean {
  // Blocks are an image, a PDF's pages or a notebook's cells.
  if (Array.isArray(response)) return false;
  return typeof response !== "string" || !NOT_A_REFUSAL.test(response);
}
