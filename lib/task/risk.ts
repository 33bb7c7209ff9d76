/** Whether a path or a prompt gives a task a risk rating, as a reason code. */

export function riskOfPath(
  projectRelativePath: string,
  isRiskPath: (path: string) => boolean,
): string | undefined {
  const path = projectRelativePath.replaceAll("\\", "/");
  if (/\b(?:auth|secrets?|crypto|migrations?|payments?|deploy)\b/i.test(path)) return "sensitive-path";
  return isRiskPath(path) ? "configured-path" : undefined;
}

export function riskOfPrompt(prompt: string, isRiskPath: (path: string) => boolean): string | undefined {
  const text = prompt.slice(0, 8000);
  if (/\b(?:risky|production data)/i.test(text)) return "said-risky";
  return text.split(/\s+/).filter((word) => /[./]\w/.test(word)).map((path) => riskOfPath(path, isRiskPath))
    .find(Boolean);
}
