<script lang="ts">
  import { plainTitle, type CommandId } from '#contract/commands.ts';
  import { IconButton, type Icon } from '../ui/index.ts';
  import { commands } from './registry.svelte.ts';

  interface Props {
    command: CommandId;
    icon: Icon;
    text?: string;
    pressed?: boolean;
    size?: 'default' | 'small';
  }

  let { command, ...rest }: Props = $props();
</script>

<IconButton
  {...rest}
  label={plainTitle(command)}
  keys={commands.keysOf(command)[0]}
  disabled={!commands.isEnabled(command)}
  onclick={() => commands.run(command)}
/>
