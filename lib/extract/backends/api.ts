/** The `api` back end: one request through the Anthropic SDK. */

import Anthropic, { APIConnectionError, APIError, BadRequestError } from "@anthropic-ai/sdk";
import * as z from "zod/mini";
import type { ModelCall } from "../../claude/child/launch.ts";
import { environmentKey } from "../../claude/child/login.ts";
import { contentSchema, type ModelReply, textOf, tokensOf } from "../../claude/model_reply.ts";
import { curable, detail, Failure, httpFailure } from "../failure.ts";
import { REPLY_FORMAT } from "../reply.ts";

/** Two such waits still leave half of the deadline for the reply. */
const MAX_RETRY_WAIT_MS = 15_000;

/** The SDK does not check a response, and a gateway can send anything. */
const messageSchema = z.object({
  model: z.optional(z.string()),
  content: contentSchema,
  stop_reason: z.nullish(z.string()),
  usage: z.optional(z.unknown()),
});

function requestedWaitMs(headers: Headers): number {
  const after = headers.get("retry-after") ?? "";
  return Number(headers.get("retry-after-ms")) || Number(after) * 1000 || Date.parse(after) - Date.now();
}

/** The SDK waits as long as `retry-after` says, which would turn a rate limit into a timeout. */
async function fetchWithoutLongWaits(input: string | URL | Request, init?: RequestInit): Promise<Response> {
  const response = await fetch(input, init);
  if (response.ok || !(requestedWaitMs(response.headers) > MAX_RETRY_WAIT_MS)) return response;
  const headers = new Headers(response.headers);
  headers.set("x-should-retry", "false");
  return new Response(response.body, { status: response.status, headers });
}

/** The SDK sends a key as a bearer token and Claude Code as `x-api-key`, which is what a gateway is set up for. */
function keyHeaders(apiKey: string): Record<string, string | null> {
  const hasOwnAuthorization = /^\s*authorization\s*:/im.test(process.env.ANTHROPIC_CUSTOM_HEADERS ?? "");
  return { "x-api-key": apiKey, ...(hasOwnAuthorization ? {} : { authorization: null }) };
}

function newClient({ maxRetries }: ModelCall): Anthropic {
  const apiKey = environmentKey();
  const authToken = process.env.ANTHROPIC_AUTH_TOKEN;
  // Given neither, the SDK would go looking for credentials of its own.
  if (!apiKey && !authToken) {
    const cause = "extractBackend is api, but there is no API key";
    throw curable("no-login", cause, "Have the user set ANTHROPIC_API_KEY");
  }
  return new Anthropic({
    ...(apiKey ? { apiKey, defaultHeaders: keyHeaders(apiKey) } : { authToken }),
    maxRetries,
    fetch: fetchWithoutLongWaits,
    // Its log would put the files' text on stdout, which belongs to the protocol.
    logLevel: "off",
    openTelemetry: false,
  });
}

async function request(call: ModelCall, prompt: string, signal: AbortSignal): Promise<unknown> {
  const { messages } = newClient(call);
  const plain: Anthropic.MessageCreateParamsNonStreaming = {
    model: call.model,
    max_tokens: call.maxTokens,
    system: call.system,
    messages: [{ role: "user", content: prompt }],
  };
  try {
    const format = { type: "json_schema", schema: REPLY_FORMAT } as const;
    return await messages.create({ ...plain, output_config: { effort: "low", format } }, { signal });
  } catch (error) {
    // Older models and some gateways reject these options. The prompt asks for the same JSON.
    const isUnsupported = error instanceof BadRequestError &&
      /output.(config|format)|effort/i.test(error.message);
    if (!isUnsupported) throw error;
    return await messages.create(plain, { signal });
  }
}

function notAMessage(): Failure {
  return new Failure("api-error", "the API's response is not a message");
}

function asFailure(error: unknown): unknown {
  if (error instanceof APIConnectionError) {
    return new Failure("unreachable", `the API cannot be reached (${detail(error.message)})`);
  }
  if (error instanceof APIError && error.status) return httpFailure(error.status, error.apiMessage ?? "");
  return error instanceof SyntaxError ? notAMessage() : error;
}

export async function askApi(call: ModelCall, prompt: string, signal: AbortSignal): Promise<ModelReply> {
  const response = await request(call, prompt, signal).catch((error) => Promise.reject(asFailure(error)));
  const message = messageSchema.safeParse(response).data;
  if (!message) throw notAMessage();
  return {
    text: textOf(message.content),
    stopReason: message.stop_reason ?? undefined,
    model: message.model ?? call.model,
    tokens: tokensOf(message.usage),
  };
}
