<script lang="ts" generics="T">
  import { tick, type Snippet } from 'svelte';
  import Dialog from './Dialog.svelte';
  import SearchList from './SearchList.svelte';

  interface Props {
    title: string;
    placeholder?: string;
    query: string;
    /** Already filtered by `query`: by `fuzzyFilter`, or by the engine. */
    items: readonly T[];
    busy?: boolean;
    stale?: boolean;
    /** Called once the overlay has closed, so it may move the focus. */
    onpick: (item: T) => void;
    onclose: () => void;
    row: Snippet<[T]>;
    empty?: Snippet;
  }

  let { title, query = $bindable(), onpick, onclose, ...list }: Props = $props();

  async function pick(item: T): Promise<void> {
    const picked = onpick;
    onclose();
    await tick();
    picked(item);
  }
</script>

<Dialog {title} {onclose} frame="bare" width={600}>
  <div class="vstack"><SearchList label={title} autofocus bind:query onpick={pick} {...list} /></div>
</Dialog>

<style>
  div {
    min-height: 0;
    max-height: 444px;
  }
</style>
