/** A tool is declared once, as data. Its listing and the reading of its arguments both come from that. */
import {
  type Hint,
  inputWording,
  isRecord,
  type Language,
  type LogLine,
  nearest,
  type Session,
  T2aError,
  type Workspace,
} from '../core/index.ts';
import type { ClaimMemory } from './claim-memory.ts';
import { type Argument, type ObjectSchema, objectSchema, parsedIfJson } from './fields.ts';
import * as say from './wording.ts';

export interface Call {
  /** Acts as this call's caller, with the claims that the server made for it. */
  session: Session;
  claims: ClaimMemory;
  workspace: Workspace;
  language: Language;
  /** Aborts when the host cancels the call or goes away. */
  signal: AbortSignal;
}

export interface Reply {
  data: unknown;
  /** What was left out and how to get it, or what to do next. */
  notes: Hint[];
  /** Messages that the call itself delivered, as a claim does. */
  messages?: LogLine[];
}

/**
 * What a tool does to the board. A tool that `changes` may overwrite or remove data. One that `adds` or `ensures` loses
 * nothing, and repeating one that `ensures` has no further effect. To keep the tool list short, a hint is left out
 * where the protocol ignores it or takes its absence for false.
 */
const EFFECTS = {
  reads: { readOnlyHint: true },
  adds: { destructiveHint: false },
  ensures: { destructiveHint: false, idempotentHint: true },
  changes: { destructiveHint: true, idempotentHint: true },
} as const;

type Fields = Record<string, Argument>;
type Arguments<Declared extends Fields> = {
  [Name in keyof Declared]:
    | ReturnType<Declared[Name]['read']>
    | (Declared[Name]['required'] extends true ? never : undefined);
};

export interface Tool<Declared extends Fields = Fields> {
  name: string;
  title: string;
  /** Tells an agent when to use the tool. It takes up context in every conversation, so keep it short. */
  description: string;
  effect: keyof typeof EFFECTS;
  fields: Declared;
  /** Whether a worker needs it, so that a host should not put off loading it. */
  inLoop?: boolean;
  /**
   * This is called again if the database was locked, so it must write at most once. If it returns a promise, later
   * calls do not wait for it.
   */
  run(args: Arguments<Declared>, call: Call): Reply | Promise<Reply>;
}

/** Infers the handler's argument types from the fields. */
export function tool<Declared extends Fields>(declaration: Tool<Declared>): Tool {
  return declaration;
}

export interface Listing extends Pick<Tool, 'name' | 'title' | 'description'> {
  inputSchema: ObjectSchema;
  annotations: Record<string, boolean>;
  _meta?: Record<string, boolean>;
}

export function listingOf({ name, title, description, effect, fields, inLoop }: Tool): Listing {
  const annotations = { ...EFFECTS[effect], openWorldHint: false };
  const listing = { name, title, description, inputSchema: objectSchema(fields), annotations };
  return inLoop ? { ...listing, _meta: { 'anthropic/alwaysLoad': true } } : listing;
}

/** Prompts written for TaskToAgent 1.1.0 send `agent` to every tool, and Gemini CLI adds `wait_for_previous`. */
const IGNORED_ARGUMENTS = ['agent', 'wait_for_previous'];

const isGiven = (value: unknown): boolean => value !== undefined && value !== null && value !== '';

export function readArguments({ name: toolName, fields }: Tool, sent: unknown): Arguments<Fields> {
  const given = isGiven(sent) ? parsedIfJson(sent) : {};
  if (!isRecord(given)) throw new T2aError('USAGE', say.NOT_AN_OBJECT);
  const names = Object.keys(fields);
  const unknown = Object.keys(given).find((name) => !Object.hasOwn(fields, name) && !IGNORED_ARGUMENTS.includes(name));
  if (unknown !== undefined) {
    throw new T2aError('USAGE', say.unknownArgument(toolName, unknown, names, nearest(unknown, names)));
  }
  return Object.fromEntries(
    Object.entries(fields).map(([name, field]) => {
      const value = isGiven(given[name]) ? field.read(given[name], name) : undefined;
      if (value === undefined && field.required) throw new T2aError('USAGE', inputWording.empty(`"${name}" argument`));
      return [name, value];
    }),
  );
}
