<script lang="ts">
  import type { Attachment } from 'svelte/attachments';
  import type { Citation } from '#contract/chat-message.ts';
  import { getWorkspace } from '../../workspace/index.ts';
  import '../../../ui/markdown.css';
  import { toDom } from './to-dom.ts';
  import { htmlConverter } from './to-html.ts';

  interface Props {
    text: string;
    unfinished?: boolean;
    citations?: readonly Citation[];
  }

  const props: Props = $props();
  const workspace = getWorkspace();

  // A derived value notifies only when it changes, so only the last block is redrawn while text streams.
  const text = $derived(props.text);
  const unfinished = $derived(props.unfinished ?? false);
  const citationsJson = $derived(JSON.stringify(props.citations ?? []));
  const citations = $derived(JSON.parse(citationsJson) as Citation[]);
  const toHtml = htmlConverter();
  const blocks = $derived(toHtml(text, unfinished));

  const draw =
    (html: string): Attachment =>
    (block) =>
      block.replaceChildren(toDom(html, citations, (target) => workspace.open(target)));
</script>

<div class="markdown">
  {#each blocks as html, index (index)}<div {@attach draw(html)}></div>{/each}
</div>
