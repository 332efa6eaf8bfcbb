import { valueAt } from "../../skill/frontmatter.ts";
import { quote } from "../../skill/secrets.ts";
import type { KeyPath } from "../../skill/yaml-locate.ts";
import { isMap } from "../../support/collections.ts";
import { nearest, suggest } from "../../support/nearest.ts";
import type { Fields } from "../model/field.ts";
import { fieldFaults, key } from "../model/manifest-checks.ts";
import type { ManifestFault } from "../model/package-findings.ts";

export const EVENTS: readonly string[] =
  `SessionStart Setup InstructionsLoaded UserPromptSubmit UserPromptExpansion MessageDisplay PreToolUse
  PermissionRequest PermissionDenied PostToolUse PostToolUseFailure PostToolBatch Notification SubagentStart SubagentStop
  TaskCreated TaskCompleted Stop StopFailure TeammateIdle ConfigChange CwdChanged DirectoryAdded FileChanged WorktreeCreate
  WorktreeRemove PreCompact PostCompact PreModelSwitch PostModelSwitch SessionEnd Elicitation ElicitationResult
  Interrupt PreSkillShellCommand`.split(/\s+/);

/** A hook of these events may be a guard, so Claude Code applies nothing that stands beside a broken one. */
const GUARD_EVENTS = ["PreToolUse", "PermissionRequest", "PreSkillShellCommand"];

const required = { required: true };
const ANY_HANDLER: Fields = {
  timeout: key("number", "30", { range: [Number.MIN_VALUE, Number.POSITIVE_INFINITY] }),
  if: key("text", '"Bash(git *)"'),
  once: key("boolean", "true"),
  statusMessage: key("text", '"Checking"'),
};
const ASKS_MODEL: Fields = { prompt: key("text", '"Is the work done?"', required), model: key("text", '"haiku"') };
const HANDLERS: Record<string, Fields> = {
  command: {
    command: key("text", '"npm test"'),
    args: key("list", '["--quiet"]'),
    async: key("boolean", "true"),
    shell: key("text", '"bash"', { values: ["bash", "powershell"] }),
  },
  prompt: ASKS_MODEL,
  agent: ASKS_MODEL,
  http: { url: key("text", '"https://example.com/hook"', required), headers: key("map", "{}") },
  mcp_tool: { server: key("text", '"desk"', required), tool: key("text", '"check"', required) },
};

const SHAPE = 'An event holds a list of groups, and each group a "hooks" list of handlers with a "type".';

export interface Hook {
  event: string;
  matcher: string | undefined;
  handler: Record<string, unknown>;
  path: KeyPath;
}

export interface HookFault extends ManifestFault {
  breaksGuard?: boolean;
}

const isGroup = (value: unknown): boolean => isMap(value) && Array.isArray(value.hooks) && value.hooks.length > 0;

/** Whether a value holds a guard's event, or a group that belongs to no event and so may be a guard. */
export function holdsGuard(value: unknown, depth = 0, isInList = false): boolean {
  if (typeof value !== "object" || value === null || depth > 3) return false;
  if (!isInList && isGroup(value)) return true;
  return Object.entries(value).some(([name, inner]) =>
    GUARD_EVENTS.includes(name)
      ? inner !== null && inner.length !== 0
      : !EVENTS.includes(name) && holdsGuard(inner, depth + 1, Array.isArray(value)),
  );
}

/** The hooks that Claude Code takes from a map of events, and the entries that it drops. */
export function readHooks(events: Record<string, unknown>, base: KeyPath): { hooks: Hook[]; faults: HookFault[] } {
  const hooks: Hook[] = [];
  const faults: HookFault[] = [];
  if (isGroup(events) && !EVENTS.some((event) => event in events)) {
    const message = "These hooks belong to no event";
    return { hooks, faults: [{ path: [...base, "hooks"], isAtKey: true, message, help: SHAPE, breaksGuard: true }] };
  }
  for (const [event, groups] of Object.entries(events)) {
    const path = [...base, event];
    const drop = (fault: ManifestFault): number =>
      faults.push({ ...fault, breaksGuard: groups !== null && GUARD_EVENTS.includes(event) });
    if (!EVENTS.includes(event)) faults.push({ ...unknownEvent(event), path, breaksGuard: holdsGuard(groups) });
    else if (!Array.isArray(groups))
      drop({ path, isAtKey: true, message: `The hooks of ${event} are not a list`, help: SHAPE });
    else {
      for (const [index, group] of groups.entries()) {
        const [handlers, matcher] = [valueAt(group, ["hooks"]), valueAt(group, ["matcher"])];
        if (!Array.isArray(handlers))
          drop({ path: [...path, index], message: "This entry has no hooks list", help: SHAPE });
        else if (matcher !== undefined && typeof matcher !== "string")
          drop({
            path: [...path, index, "matcher"],
            message: "The matcher is not text",
            help: 'Write it like "Edit|Write".',
          });
        else {
          for (const [place, handler] of handlers.entries()) {
            const at = [...path, index, "hooks", place];
            const fault = handlerFault(handler, at);
            if (fault) drop(fault);
            else hooks.push({ event, matcher, handler, path: at });
          }
        }
      }
    }
  }
  return { hooks, faults };
}

function unknownEvent(event: string): Omit<ManifestFault, "path"> {
  const near = nearest(event, EVENTS);
  const otherwise =
    event === "hooks" ? "Put the events directly here, with no second hooks key." : suggest(event, EVENTS);
  return {
    isAtKey: true,
    message: `There is no hook event ${quote(event)}`,
    help: near ? `Did you mean ${near}?` : otherwise,
  };
}

function handlerFault(handler: unknown, path: KeyPath): ManifestFault | undefined {
  const type = valueAt(handler, ["type"]);
  if (!isMap(handler) || typeof type !== "string" || !Object.hasOwn(HANDLERS, type))
    return { path, message: "This handler has no known type", help: suggest(String(type), Object.keys(HANDLERS)) };
  if (type === "command" && handler.command === undefined)
    return { path, message: "This command handler has no command", help: 'Add a "command".' };
  const [fault] = fieldFaults(handler, { ...ANY_HANDLER, ...HANDLERS[type] }, path);
  if (fault?.path.at(-1) === "timeout") return { ...fault, message: "The timeout is not a number of seconds above 0" };
  if (fault || type !== "http" || URL.canParse(String(handler.url))) return fault;
  return { path: [...path, "url"], message: "The url is not a whole address", help: "Start it with https://." };
}

const UNSET_VARIABLE =
  /\$\{?(CLAUDE_SKILL_DIR|CLAUDE_PLUGINS?_(?:DIR|PATH|HOME|FOLDER)|CLAUDE_PLUGINS_ROOT|PLUGIN_ROOT|extensionPath)\b(?![:=?+-])/;

/** A variable that stands for a folder elsewhere, and that a hook or a server does not get. */
export function unsetVariableIn(command: string): string | undefined {
  const name = UNSET_VARIABLE.exec(command)?.[1] ?? misspeltRootIn(command);
  const isFallback = /\$\{CLAUDE_PLUGIN_ROOT:?-/.test(command) || command.includes(`{${name}:-`);
  return name && !isFallback && !command.includes(`${name}=`) ? name : undefined;
}

function misspeltRootIn(command: string): string | undefined {
  const root = "CLAUDE_PLUGIN_ROOT";
  return command
    .matchAll(/\$\{?(\w{16,20})\b(?![:=?+-])/g)
    .map(([, name = ""]) => name)
    .find((name) => name !== root && nearest(name, [root], 2));
}
