/** The evaluation's questions, written by a model, on files of the packages that the lockfile pins. */

export interface Question {
  /** Under node_modules. */
  file: string;
  question: string;
  /** Text on the lines that answer it. Absent when the file holds no answer. */
  answer?: string;
}

const CLIENT = "@anthropic-ai/sdk/src/client.ts";
const PARSER = "picomatch/lib/parse.js";
const MANUAL = "picomatch/README.md";
const SCANNER = "jsonc-parser/lib/esm/impl/scanner.js";

export const QUESTIONS: Question[] = [
  {
    file: CLIENT,
    question: "What caps the wait between retries when no header sets it?",
    answer: "maxRetryDelay",
  },
  { file: CLIENT, question: "Is a request retried after a conflict?", answer: "response.status === 409" },
  { file: CLIENT, question: "How much randomness goes into the back-off?", answer: "const jitter" },
  { file: CLIENT, question: "Which constant holds the default timeout?", answer: "static DEFAULT_TIMEOUT" },
  { file: CLIENT, question: "Which Redis key holds the rate limiter's counter?" },
  {
    file: PARSER,
    question: "Can an option raise the limit on a pattern's length?",
    answer: "Math.min(MAX_LENGTH",
  },
  { file: PARSER, question: "When is an unclosed brace an error?", answer: "syntaxError('closing', '}')" },
  { file: PARSER, question: "How many parsed patterns does the cache hold?" },
  { file: MANUAL, question: "How long may a pattern be by default?", answer: "`65536`" },
  { file: MANUAL, question: "Which option overrides case-insensitive matching?", answer: "overridden" },
  { file: MANUAL, question: "How are the Python bindings installed?" },
  {
    file: SCANNER,
    question: "Which error does a short \\u escape give?",
    answer: "ScanError.InvalidUnicode",
  },
  { file: SCANNER, question: "What if a block comment is never closed?", answer: "UnexpectedEndOfComment" },
  { file: SCANNER, question: "How many levels of nesting are allowed?" },
];
