<script lang="ts">
  import Share from '@lucide/svelte/icons/share';
  import type { CommandId } from '#contract/commands.ts';
  import type { ExportFormat } from '#contract/triage.ts';
  import { count } from '#contract/wording.ts';
  import { client } from '../../client/index.ts';
  import { commands, useCommands, type Handler } from '../../commands/index.ts';
  import { Button, copyText, downloadText, Menu, toast } from '../../ui/index.ts';
  import { getComments } from '../comments/index.ts';
  import { getFindings, getTriage } from '../findings/index.ts';
  import { getWorkspace } from '../workspace/index.ts';
  import { reviewFileName } from './file-name.ts';

  /** In the menu's order. Any feature may handle one. */
  const EXPORTS: CommandId[] = [
    'export.markdown',
    'export.patch',
    'export.prompt',
    'agent.send',
    'pull.post',
  ];

  const { change, part } = getWorkspace();
  const { target } = getTriage();
  const findings = getFindings();
  const comments = getComments();
  let open = $state(false);

  async function exportAs(format: ExportFormat): Promise<void> {
    if (part) {
      const action = { label: 'Show it', run: () => commands.run('part.whole') };
      return toast('An export covers the whole change, and only a part is showing.', { action });
    }
    const { result } = findings;
    if (!result) return;
    const { text, included, leftOut } = await client.triage.export({ target, result, format });
    const tell = (outcome: string): string =>
      [
        outcome,
        included > 0 && leftOut > 0 && `${count(leftOut, 'note')} had no place in the code: see its top.`,
        comments.drafts.size > 0 && `${count(comments.drafts.size, 'unsaved draft')} left out.`,
        findings.isArriving && 'The running review is not in it.',
      ]
        .filter(Boolean)
        .join(' ');

    if (format !== 'markdown' && included === 0) {
      const why =
        leftOut > 0 ? 'none of these files can hold a comment' : 'there are no open findings or comments';
      return toast(tell(`Nothing to export: ${why}.`));
    }
    if (format === 'prompt') return copyText(text, tell(`Copied a prompt with ${count(included, 'item')}.`));
    const name = reviewFileName(result, format === 'patch' ? 'patch' : 'md');
    downloadText(name, text);
    toast(tell(`Exported \`${name}\`.`));
  }

  const handlerOf = (format: ExportFormat): Handler => ({
    run: () => exportAs(format),
    enabled: () => findings.result !== undefined,
  });
  useCommands({
    'export.open': { run: () => (open = true), enabled: () => change !== null },
    'export.markdown': handlerOf('markdown'),
    'export.patch': handlerOf('patch'),
    'export.prompt': handlerOf('prompt'),
  });
</script>

{#if change}
  <Menu entries={EXPORTS.map((id) => commands.menuAction(id))} align="end" bind:open>
    {#snippet trigger(props)}<Button {...props} size="small" icon={Share}>Export</Button>{/snippet}
  </Menu>
{/if}
