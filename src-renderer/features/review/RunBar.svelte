<script lang="ts">
  import Copy from '@lucide/svelte/icons/copy';
  import Download from '@lucide/svelte/icons/download';
  import Save from '@lucide/svelte/icons/save';
  import type { ReportFormat } from '#contract/report.ts';
  import type { RunSummary } from '#contract/review-run.ts';
  import { CommandButton } from '../../commands/index.ts';
  import { IconButton, Menu, Select, toastProblem, type MenuEntry } from '../../ui/index.ts';
  import { getWorkspace } from '../workspace/index.ts';
  import { copyReport, exportReport } from './report-actions.ts';
  import { runLabel } from './run-label.ts';
  import { getRuns } from './runs.svelte.ts';

  const EXPORTS: [ReportFormat, string][] = [
    ['markdown', 'Markdown'],
    ['json', 'JSON'],
    ['sarif', 'SARIF'],
  ];
  const when = new Intl.DateTimeFormat(undefined, {
    month: 'short',
    day: 'numeric',
    hour: 'numeric',
    minute: '2-digit',
  });

  let { shown }: { shown: RunSummary } = $props();
  const { root } = getWorkspace().repo;
  const runs = getRuns();

  const options = $derived(
    (runs.all ?? []).map((run) => ({
      value: run.id,
      label: `${when.format(Date.parse(run.startedAt))} · ${runLabel(run)}`,
    })),
  );
  const entries = $derived.by((): MenuEntry[] => {
    const { result } = runs;
    if (!result) return [];
    return [
      { label: 'Copy as Markdown', icon: Copy, run: () => copyReport(root, result).catch(toastProblem) },
      ...EXPORTS.map(([format, name]) => ({
        label: `Export as ${name}`,
        icon: Download,
        run: () => exportReport(root, result, format).catch(toastProblem),
      })),
    ];
  });
</script>

<div class="bar">
  <div class="one-column">
    <Select aria-label="Run" {options} bind:value={() => shown.id, (id) => (runs.chosenId = id)} />
  </div>
  <CommandButton command="run.saveReport" icon={Save} />
  <Menu {entries} align="end">
    {#snippet trigger(props)}<IconButton
        {...props}
        icon={Download}
        label="Export the report"
        disabled={!runs.result}
      />{/snippet}
  </Menu>
</div>

<style>
  .bar {
    display: flex;
    flex: none;
    gap: 2px;
    padding: 8px 8px 8px 12px;
    border-bottom: 1px solid var(--border);
  }
  .bar > div {
    flex: 1;
    margin-right: 4px;
  }
</style>
