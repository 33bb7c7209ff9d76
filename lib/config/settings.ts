/** The settings as the rest of automode sees them: resolved, typed, every key present. */

export const MODES = ["on", "shadow", "off"] as const;
export const BACKENDS = ["auto", "api", "claude"] as const;
export const EXPLORE_MODELS = ["inherit", "haiku"] as const;

export type Mode = (typeof MODES)[number];

/** Dollars per million tokens. A missing cache price follows from `input` by the usual ratio. */
export interface PriceOverride {
  input: number;
  output: number;
  cacheRead?: number;
  /** A cache write that lives five minutes. */
  cacheWrite?: number;
  cacheWrite1h?: number;
}

export interface Settings {
  guard: Mode;
  guardEvery: number;
  delegation: Mode;
  delegationGateTokens: number;
  gateExclude: string[];
  riskPaths: string[];
  otherHooksOnlyObserve: boolean;
  observingHooks: string[];
  exploreModel: (typeof EXPLORE_MODELS)[number];
  statusRow: boolean;
  extractModel: string;
  extractBackend: (typeof BACKENDS)[number];
  extractRequiresRead: boolean;
  prices: Record<string, PriceOverride>;
}

/** What a session fixes when it starts. */
export type SessionSettings = Omit<Settings, "prices">;

export const DEFAULT_SETTINGS: Settings = {
  guard: "on",
  guardEvery: 3,
  delegation: "off",
  delegationGateTokens: 5000,
  gateExclude: [],
  riskPaths: [],
  otherHooksOnlyObserve: false,
  observingHooks: [],
  exploreModel: "inherit",
  statusRow: true,
  extractModel: "haiku",
  extractBackend: "auto",
  extractRequiresRead: false,
  prices: {},
};
