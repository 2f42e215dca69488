<script lang="ts">
  import ArrowDown from '@lucide/svelte/icons/arrow-down';
  import ArrowUp from '@lucide/svelte/icons/arrow-up';
  import Check from '@lucide/svelte/icons/check';
  import Layers from '@lucide/svelte/icons/layers';
  import { pullNumberOf } from '#contract/pulls.ts';
  import { client, Resource } from '../../client/index.ts';
  import { commands, useCommands } from '../../commands/index.ts';
  import { Button, Menu, type MenuAction } from '../../ui/index.ts';
  import { getSession, getWorkspace } from '../workspace/index.ts';

  const session = getSession();
  const { repo, whole } = getWorkspace();
  const branch = whole && pullNumberOf(whole.range.branch) === null ? whole.range.branch : null;

  const stack = new Resource((signal) =>
    branch === null ? null : client.repo.stack({ repo: repo.root, branch }, { signal }),
  );
  const below = $derived(stack.value?.below.map(({ name }) => name) ?? []);
  const above = $derived(stack.value?.above ?? []);
  const position = $derived(
    [above.length > 0 && `${above.length} above`, below.length > 0 && `${below.length} below`]
      .filter(Boolean)
      .join(', '),
  );

  function open(name: string | undefined): void {
    if (name !== undefined) session.dialog = { kind: 'picker', start: { kind: 'branch', name } };
  }

  const entriesFor = (names: string[], step: 'stack.up' | 'stack.down'): MenuAction[] =>
    names.map((name, at) => ({
      label: name,
      icon: step === 'stack.up' ? ArrowUp : ArrowDown,
      keys: at === 0 ? commands.keysOf(step)[0] : undefined,
      run: () => open(name),
    }));
  const entries = $derived([
    ...entriesFor(above, 'stack.up'),
    { label: branch ?? '', icon: Check, disabled: true, run: () => undefined },
    ...entriesFor(below, 'stack.down'),
  ]);

  useCommands({
    'stack.up': { run: () => open(above[0]), enabled: () => above.length > 0 },
    'stack.down': { run: () => open(below[0]), enabled: () => below.length > 0 },
  });
</script>

{#if position}
  <Menu {entries}>
    {#snippet trigger(props)}
      <Button {...props} variant="ghost" icon={Layers} title="Branches in this stack">
        <span class="truncate">Stack <span class="muted">{position}</span></span>
      </Button>
    {/snippet}
  </Menu>
{/if}
