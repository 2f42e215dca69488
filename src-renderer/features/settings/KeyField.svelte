<script lang="ts">
  import { problemOf } from '#contract/errors.ts';
  import type { KeySource } from '#contract/models.ts';
  import { settings } from '../../client/index.ts';
  import { Button, TextInput } from '../../ui/index.ts';
  import { afterEdits } from './edits.ts';
  import Row from './Row.svelte';

  interface Props {
    label: string;
    noun?: 'key' | 'token';
    source: KeySource | null;
    /** The environment variable that can hold it. Empty where none does. */
    variable: string;
    placeholder: string;
    /** In place of the usual words on where it is kept. */
    help?: string;
    /** Null removes the stored one. */
    onstore: (key: string | null) => Promise<unknown>;
  }

  let { label, noun = 'key', source, variable, placeholder, help, onstore }: Props = $props();

  const id = $props.id();
  let typed = $state('');
  let error = $state<string>();

  const HELP: Record<KeySource | 'none', string> = $derived({
    environment: `Set by ${variable}.`,
    keychain: 'Saved in your system’s keychain.',
    memory: `No keychain could be used, so this ${noun} lasts until Assay exits.${variable && ` To keep it, set ${variable}${noun === 'key' ? ' or a key command' : ''}.`}`,
    command: 'Printed by the key command.',
    none: 'It goes to your system’s keychain, never to a file.',
  });

  async function store(key: string | null): Promise<void> {
    try {
      await afterEdits(async () => {
        await onstore(key);
        // Views that depend on a key reload when the settings do.
        await settings.load();
      });
      error = undefined;
    } catch (failure) {
      error = problemOf(failure).message;
    }
  }

  function save(): void {
    const key = typed;
    typed = '';
    if (key !== '') void store(key);
  }
</script>

<Row {label} control={id} help={help ?? HELP[source ?? 'none']} {error}>
  <TextInput
    {id}
    type="password"
    placeholder={source ? '••••••••••••••••' : placeholder}
    disabled={source === 'environment'}
    aria-invalid={error !== undefined}
    aria-describedby="{id}-help"
    onchange={save}
    bind:value={typed}
  />
  {#if typed !== ''}
    <Button onmousedown={(event) => event.preventDefault()} onclick={save}>Save {noun}</Button>
  {:else if source === 'keychain' || source === 'memory'}
    <Button onclick={() => store(null)}>Remove {noun}</Button>
  {/if}
</Row>
