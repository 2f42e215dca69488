import { z } from 'zod';
import type { Severity } from '#contract/finding.ts';
import type { ScannerAlert } from '#contract/gates.ts';
import { UnreadableReport } from './limits.ts';

const text = z.string().nullish();
const index = z.number().nullish();
const list = <Item extends z.ZodType>(item: Item): z.ZodType<z.output<Item>[]> =>
  z
    .array(item)
    .nullish()
    .transform((items) => items ?? []);
const message = z.object({ text, id: text, arguments: list(z.string()) }).nullish();
const artifactLocation = z.object({ uri: text, uriBaseId: text, index }).nullish();

const ruleSchema = z.object({
  id: text,
  helpUri: text,
  shortDescription: message,
  messageStrings: z.record(z.string(), message).nullish(),
  defaultConfiguration: z.object({ level: text }).nullish(),
  properties: z.object({ 'security-severity': z.unknown().optional() }).nullish(),
});
const component = z.object({ rules: list(ruleSchema) });
const region = z.object({ startLine: index, endLine: index }).nullish();
const resultSchema = z.object({
  ruleId: text,
  ruleIndex: index,
  rule: z.object({ id: text }).nullish(),
  kind: text,
  level: text,
  baselineState: text,
  message,
  locations: list(z.object({ physicalLocation: z.object({ artifactLocation, region }).nullish() })),
  suppressions: list(z.object({ kind: text, status: text })),
});
const notifications = list(z.object({ level: text, message }));
const invocationSchema = z.object({
  executionSuccessful: z.boolean().nullish(),
  toolExecutionNotifications: notifications,
  toolConfigurationNotifications: notifications,
});
const runSchema = z.object({
  tool: z.object({ driver: component, extensions: list(component) }),
  invocations: list(invocationSchema),
  originalUriBaseIds: z.record(z.string(), artifactLocation).nullish(),
  artifacts: list(z.object({ location: artifactLocation })),
  results: z.array(resultSchema).nullish(),
});
const logSchema = z.object({ runs: z.array(runSchema) });

type Run = z.output<typeof runSchema>;
type Result = z.output<typeof resultSchema>;
type Rule = z.output<typeof ruleSchema>;

/** `path` is as the scanner wrote it, and empty if it gave none. */
export type SarifResult = Omit<ScannerAlert, 'quote'>;

const HIGH_SECURITY_SCORE = 7;

/** Linters call any breach an error, so only a high security score is critical. */
function severityOf(result: Result, rule: Rule | undefined): Severity {
  if (Number(rule?.properties?.['security-severity']) >= HIGH_SECURITY_SCORE) return 'critical';
  const level = result.level ?? rule?.defaultConfiguration?.level ?? 'warning';
  return level === 'error' || level === 'warning' ? 'warning' : 'suggestion';
}

function pathOf(run: Run, location: z.output<typeof artifactLocation>): string {
  const { uri, uriBaseId } =
    (location?.uri ? location : run.artifacts[location?.index ?? -1]?.location) ?? {};
  if (!uri) return '';
  const base = /^(file:|\/)/.test(uri) ? '' : (run.originalUriBaseIds?.[uriBaseId ?? '']?.uri ?? '');
  const path = (base.replace(/([^/])$/, '$1/') + uri).replace(/^file:(\/\/(localhost)?)?/, '');
  try {
    return decodeURIComponent(path);
  } catch {
    // Some scanners write plain paths, in which a percent sign is only that.
    return path;
  }
}

function messageOf({ message: said }: Result, rule: Rule | undefined): string {
  const template =
    said?.text ?? rule?.messageStrings?.[said?.id ?? '']?.text ?? rule?.shortDescription?.text ?? '';
  return template.replace(/\{(\d+)}/g, (slot, position) => said?.arguments[Number(position)] ?? slot);
}

function resultsOf(run: Run): SarifResult[] {
  if (
    run.invocations.some(({ executionSuccessful }) => executionSuccessful === false) &&
    !run.results?.length
  ) {
    throw new UnreadableReport('says that the scan did not succeed');
  }
  const rules = new Map(
    [run.tool.driver, ...run.tool.extensions].flatMap((part) => part.rules.map((rule) => [rule.id, rule])),
  );
  return (run.results ?? [])
    .filter(({ kind, baselineState }) => (kind ?? 'fail') === 'fail' && baselineState !== 'absent')
    .map((result) => {
      const ruleId =
        result.ruleId ?? result.rule?.id ?? run.tool.driver.rules[result.ruleIndex ?? -1]?.id ?? 'unnamed';
      const rule = rules.get(ruleId);
      const place = result.locations[0]?.physicalLocation;
      const line = Math.max(0, Math.trunc(place?.region?.startLine ?? 0)) || null;
      return {
        ruleId,
        severity: severityOf(result, rule),
        path: pathOf(run, place?.artifactLocation),
        line,
        endLine: line && Math.max(line, Math.trunc(place?.region?.endLine ?? line)),
        message: messageOf(result, rule),
        helpUrl: /^https?:\/\//.test(rule?.helpUri ?? '') ? (rule?.helpUri ?? null) : null,
        suppressed: result.suppressions.some(({ status }) => (status ?? 'accepted') === 'accepted'),
      };
    });
}

/** What the scanner says went wrong with the scan itself, such as a file that it could not parse. */
function errorsOf({ invocations }: Run): string[] {
  return invocations.flatMap((invocation) => {
    const errors = [...invocation.toolExecutionNotifications, ...invocation.toolConfigurationNotifications]
      .filter(({ level }) => level === 'error')
      .map((error) => error.message?.text ?? 'An error with no message.');
    return errors.length === 0 && invocation.executionSuccessful === false
      ? ['The scan did not succeed.']
      : errors;
  });
}

/** Package managers print a banner before a tool's output, and a complaint after it. */
function jsonIn(output: string): unknown {
  try {
    return JSON.parse(output.slice(Math.max(0, output.search(/^\s*\{/m)), output.lastIndexOf('}') + 1));
  } catch {
    throw new UnreadableReport(output.trim() === '' ? 'is empty' : 'is not JSON, or was cut short');
  }
}

/** Throws `UnreadableReport` for anything but a SARIF 2.1 log of a scan that took place. */
export function parseSarif(output: string): { results: SarifResult[]; errors: string[] } {
  const log = logSchema.safeParse(jsonIn(output));
  if (!log.success)
    throw new UnreadableReport(`is not SARIF 2.1 (at "${log.error.issues[0]?.path.join('.')}")`);
  return { results: log.data.runs.flatMap(resultsOf), errors: log.data.runs.flatMap(errorsOf) };
}
