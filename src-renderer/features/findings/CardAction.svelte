<script lang="ts">
  import type { CommandId } from '#contract/commands.ts';
  import { commands } from '../../commands/index.ts';
  import { Button, keyCaps, toastProblem, type Icon } from '../../ui/index.ts';

  interface Props {
    label: string;
    icon: Icon;
    /** Does the same from the keyboard, on the current card. */
    command?: CommandId;
    pressed?: boolean;
    run: () => unknown;
  }

  let { label, icon, command, pressed, run }: Props = $props();
  const [keys] = $derived(command ? commands.keysOf(command) : []);
</script>

<Button
  variant="ghost"
  size="small"
  {icon}
  title={keys && `${label} (${keyCaps(keys).join('+')})`}
  aria-pressed={pressed}
  onclick={() => Promise.resolve(run()).catch(toastProblem)}
>
  {label}
</Button>
