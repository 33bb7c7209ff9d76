/** The notices for everything that the executable embeds, gathered from what went into the build. */

import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import * as z from "zod";
import { METAFILES } from "../build.ts";
import { EMBEDDED_PACKAGES, GRAMMAR_UPSTREAMS } from "../grammars.ts";
import { ROOT } from "../process.ts";

const metafileSchema = z.object({ inputs: z.record(z.string(), z.unknown()) });
const manifestSchema = z.object({ name: z.string(), version: z.string(), license: z.string().optional() });

const BUN_NOTICE =
  `The executable holds the Bun runtime, which is under the MIT licence. Bun links JavaScriptCore and
parts of WebKit statically; they are under the GNU LGPL, version 2. Bun's list of all that it
links, with each licence and the way to relink it, is https://github.com/oven-sh/bun/blob/main/LICENSE.md
and its WebKit source is https://github.com/oven-sh/WebKit. automode's source builds with any such Bun.`;

/** SPDX names of the licences that ask of an executable no more than a notice. */
const PERMISSIVE = /^(MIT|ISC|0BSD|BSD-[23]-Clause|Apache-2\.0|Unlicense)$/;

function section(title: string, body: string): string {
  return `${title}\n${"=".repeat(title.length)}\n\n${body.trim()}\n`;
}

function bundledFolders(): string[] {
  const inputs = METAFILES.flatMap((file) =>
    Object.keys(metafileSchema.parse(JSON.parse(readFileSync(file, "utf8"))).inputs)
  );
  const bundled = inputs.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []);
  return [
    ...bundled.map((folder) => resolve(ROOT, folder)),
    ...EMBEDDED_PACKAGES.map((name) => join(ROOT, "node_modules", name)),
  ];
}

function packageSection(folder: string): string {
  const { name, version, license } = manifestSchema.parse(
    JSON.parse(readFileSync(join(folder, "package.json"), "utf8")),
  );
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice)/i.test(file));
  if (!PERMISSIVE.test(license ?? "")) {
    throw new Error(
      `${name} is under ${license ?? "no stated licence"}, which is not known to allow embedding`,
    );
  }
  const texts = files.map((file) => readFileSync(join(folder, file), "utf8"));
  return section(
    `${name} ${version}`,
    texts.join("\n") || `Licence: ${license}. The package carries no text of it.`,
  );
}

function grammarsSection(): string {
  const lines = Object.values(GRAMMAR_UPSTREAMS)
    .map(({ project, licence, copyright }) => `${project} (${licence}): Copyright (c) ${copyright}`);
  const closing = "The terms of the MIT licence and of the Apache License 2.0 stand in full below.";
  return section("Tree-sitter grammars", `${[...new Set(lines)].join("\n")}\n\n${closing}`);
}

/** Needs a finished build. */
export function thirdPartyNotices(): string {
  const packages = [...new Set(bundledFolders().map(packageSection))].sort();
  return [section("Bun", BUN_NOTICE), grammarsSection(), ...packages].join("\n\n");
}
