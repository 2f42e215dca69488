<script lang="ts">
  import { problemOf, type Problem } from '#contract/errors.ts';
  import type { RepoInfo } from '#contract/repo.ts';
  import type { ActiveReviewMode } from '#contract/review-mode.ts';
  import { client } from '../../client/index.ts';
  import { Button, Dialog, ProblemView } from '../../ui/index.ts';
  import { describeLeftover, getSession, reportExit } from '../workspace/index.ts';

  let { repo, review }: { repo: RepoInfo; review: ActiveReviewMode } = $props();

  const session = getSession();
  const canResume = $derived(review.state === 'reviewing');
  let busy = $state<'resume' | 'exit'>();
  let problem = $state.raw<Problem>();

  async function decide(choice: 'resume' | 'exit'): Promise<void> {
    if (busy || (choice === 'resume' && !(await session.mayLeave()))) return;
    busy = choice;
    problem = undefined;
    try {
      if (choice === 'resume') return session.showChange(await client.reviewMode.resume({ repo: repo.root }));
      reportExit(await client.reviewMode.exit({ repo: repo.root }));
      await session.refresh();
      session.dialog = null;
    } catch (error) {
      problem = problemOf(error);
    } finally {
      busy = undefined;
    }
  }
</script>

<Dialog
  title={canResume ? 'Resume your review?' : 'Restore the repository?'}
  width={480}
  onclose={() => (session.dialog = null)}
>
  <p><strong>{repo.name}</strong> has a change checked out. {describeLeftover(review)}</p>
  <p class="muted">
    Exiting returns to {review.returnsTo}. Any edits made meanwhile are saved on a new branch.
  </p>
  {#if problem}<ProblemView {problem} />{/if}

  {#snippet footer()}
    <Button variant="ghost" onclick={() => (session.dialog = null)}>Not now</Button>
    <Button
      variant={canResume ? 'default' : 'primary'}
      data-autofocus={!canResume || undefined}
      busy={busy === 'exit'}
      onclick={() => decide('exit')}
    >
      Exit review
    </Button>
    {#if canResume}
      <Button variant="primary" data-autofocus busy={busy === 'resume'} onclick={() => decide('resume')}>
        Resume
      </Button>
    {/if}
  {/snippet}
</Dialog>
