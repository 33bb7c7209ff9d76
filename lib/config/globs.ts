/** The globs of `gateExclude` and `riskPaths`, read much as git reads an ignore file. */

export type PathTest = (path: string) => boolean;

/** A glob without a slash matches at any depth, and one that matches a folder matches all that is in it. */
function expand(glob: string): string[] {
  const bare = glob.normalize().replace(/\/+$/, "");
  const roots = bare.includes("/") ? [bare, bare.replace(/^\.?\//, "")] : [`**/${bare}`];
  return roots.filter(Boolean).flatMap((root) => [root, `${root}/**`]);
}

/** Tests paths with forward slashes. The matcher is loaded only when there is a glob. */
export async function compileGlobs(globs: readonly string[]): Promise<PathTest> {
  if (globs.length === 0) return () => false;
  // @ts-types="@types/picomatch"
  const { default: picomatch } = await import("picomatch");
  const matches = picomatch(globs.flatMap(expand), { dot: true, nocase: process.platform !== "linux" });
  // macOS may spell an accented letter as two code points.
  return (path) => matches(path.normalize());
}
