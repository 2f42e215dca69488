<script lang="ts">
  import { printable } from '#contract/printable.ts';
  import { capitalised, count, listSome, shortId } from '#contract/wording.ts';
  import { currentForge } from '../../../client/index.ts';
  import { Badge, LineCounts, LinkList, Prose, Skeleton, timeAgo, withoutHtml } from '../../../ui/index.ts';
  import { Markdown } from '../../chat/index.ts';
  import { getPull } from '../../pulls/index.ts';
  import { getWorkspace } from '../../workspace/index.ts';
  import Clamped from './Clamped.svelte';
  import { bodyOf, intentOf } from './describe.ts';
  import PullStatus from './PullStatus.svelte';

  const COMMITS_SHOWN = 5;

  const { change, part } = getWorkspace();
  const pull = getPull();
  const request = $derived(part || change?.range.uncommitted ? undefined : pull.request);
  const intent = $derived(change && intentOf(change, part, request, currentForge.words.sign));
  const description = $derived(withoutHtml(intent?.description ?? ''));
  let openCommit = $state<string>();

  /** reStructuredText marks code with two backticks. */
  const withCode = (line: string): string => printable(line).replaceAll('``', '`');
</script>

{#if pull.isOne && !part && pull.fetched.loading && !request}
  <Skeleton rows={3} />
{:else if change && intent}
  <section class="one-column" aria-label="What it is for">
    <h2>
      <Prose text={withCode(intent.title)} />
      {#if request}<a href={request.url} target="_blank" rel="noreferrer">
          {request.forge.sign}{request.number}
        </a>{/if}
    </h2>
    <p class="facts muted numeric">
      {#if request && (request.isDraft || request.state !== 'open')}<span>
          <Badge>{request.state === 'open' ? 'Draft' : capitalised(request.state)}</Badge>
        </span>{/if}
      {#if intent.authors.length > 0}<span class="author">{printable(listSome(intent.authors, 3))}</span>{/if}
      {#if intent.date}<time datetime={intent.date}>{timeAgo(intent.date)}</time>{/if}
      {#if change.commits.length > 0}<span>{count(change.commits.length, 'commit')}</span>{/if}
      <span>
        {count(change.files.length, 'file')}
        <LineCounts additions={change.additions} deletions={change.deletions} />
      </span>
    </p>
    {#if request}<PullStatus status={pull.status} />{/if}

    {#if description}<Clamped><Markdown text={description} /></Clamped>{/if}

    {#if intent.commits.length > 0 && !description}
      <LinkList
        label="Commits"
        items={intent.commits}
        first={COMMITS_SHOWN}
        onpick={({ id }) => (openCommit = openCommit === id ? undefined : id)}
      >
        {#snippet row(commit)}
          {const body = $derived(bodyOf(commit))}
          <span class="commit hstack">
            <code class="muted">{shortId(commit.id)}</code>
            <span class="subject truncate"><Prose text={withCode(commit.subject)} /></span>
            {#if openCommit !== commit.id}<span class="gist truncate muted small">
                {body.slice(0, 200)}
              </span>{/if}
          </span>
          {#if openCommit === commit.id && body}<span class="body muted">{body}</span>{/if}
        {/snippet}
      </LinkList>
    {/if}
  </section>
{/if}

<style>
  section {
    gap: 6px;
    overflow-wrap: anywhere;
  }
  h2 {
    font-size: var(--font-xl);
    line-height: 1.3;
  }
  h2 a {
    color: var(--text-muted);
    font-weight: 400;
    text-decoration: none;
    white-space: nowrap;
  }
  h2 a:hover {
    color: var(--accent);
  }
  .facts {
    display: flex;
    flex-wrap: wrap;
    margin-bottom: 2px;
  }
  .facts > :not(:last-child)::after {
    margin: 0 8px;
    color: var(--text-muted);
    content: '·';
  }
  .author {
    color: var(--text);
  }
  .commit {
    height: var(--row-height);
  }
  .commit code {
    flex: none;
  }
  .gist {
    flex: 1 1 0;
  }
  .body {
    padding: 0 0 6px calc(7ch + 12px);
    white-space: pre-wrap;
  }
</style>
