<script lang="ts">
  import MessageSquarePlus from '@lucide/svelte/icons/message-square-plus';
  import type { CommandId } from '#contract/commands.ts';
  import { capitalised } from '#contract/wording.ts';
  import { currentForge } from '../client/index.ts';
  import { CommandButton, commands, useUndo } from '../commands/index.ts';
  import { Chat, ChatPanel, ChatStatus, setChat } from '../features/chat/index.ts';
  import {
    commentAnnotations,
    commentButton,
    CommentList,
    Comments,
    setComments,
  } from '../features/comments/index.ts';
  import { EditorPane } from '../features/diff/index.ts';
  import { ExportMenu } from '../features/export/index.ts';
  import { ExternalEditorHost } from '../features/external-editor/index.ts';
  import {
    findingAnnotation,
    Findings,
    FindingsStatus,
    setFindings,
    setTriage,
    Triage,
  } from '../features/findings/index.ts';
  import {
    IndexStatus,
    setSymbols,
    SymbolCommands,
    symbolExtension,
    Symbols,
    SymbolsPanel,
  } from '../features/symbols/index.ts';
  import { FilesPane } from '../features/files/index.ts';
  import { Overview, OverviewPage, OverviewTab, setOverview } from '../features/overview/index.ts';
  import { PartBar, ViewedStatus, setUpViewed, ViewedToggle } from '../features/viewed/index.ts';
  import {
    followForgeWords,
    PostButton,
    Pull,
    PullPanel,
    setPull,
    threadAnnotation,
  } from '../features/pulls/index.ts';
  import { LeftoverNotice } from '../features/recovery/index.ts';
  import { ReviewPanel, RunButton, Runs, RunStatus, setRuns } from '../features/review/index.ts';
  import { FinishButton, RequestBar, Rounds, setRounds } from '../features/rounds/index.ts';
  import { SearchPanel } from '../features/search/index.ts';
  import { setWorkspace, type Workspace } from '../features/workspace/index.ts';
  import EditorPlaceholder from './EditorPlaceholder.svelte';
  import Panes from './Panes.svelte';
  import SidePanel, { type Panel } from './SidePanel.svelte';
  import StatusBar from './StatusBar.svelte';
  import TopBar from './TopBar.svelte';
  import TriagePanel from './TriagePanel.svelte';

  /** What a right click on code offers. */
  const CODE_COMMANDS: CommandId[] = [
    'comment.add',
    'comment.suggest',
    'symbol.definition',
    'symbol.references',
    'chat.askAboutSelection',
    'file.openInEditor',
  ];

  let { workspace }: { workspace: Workspace } = $props();
  // svelte-ignore state_referenced_locally (each workspace gets a view of its own)
  setWorkspace(workspace);
  useUndo();

  // State that several panes share is made here, and handed down through context.
  const overview = setOverview(new Overview());
  const triage = setTriage(new Triage((text) => chat.insert(text)));
  const comments = setComments(new Comments());
  const pull = setPull(new Pull());
  const forgeWords = followForgeWords(() => workspace.repo.root);
  $effect(() => void (currentForge.words = pull.request?.forge ?? forgeWords()));
  const runs = setRuns(new Runs(pull.fetched));
  // svelte-ignore state_referenced_locally (as above)
  workspace.watchRuns(() => runs.live !== undefined);
  const findings = setFindings(new Findings(runs));
  setRounds(new Rounds());
  const symbols = setSymbols(new Symbols());
  const chat = setChat(
    new Chat(() => (symbols.indexing.state.type === 'progress' ? symbols.indexing.state : undefined)),
  );
  const hunkGutter = setUpViewed(chat, runs);

  const pullPanel: Panel = {
    id: 'pull',
    get title() {
      return capitalised(pull.words.pull);
    },
    content: PullPanel,
    count: () => pull.unresolved.length,
  };
  const panels: Panel[] = [
    { id: 'findings', title: 'Findings', content: TriagePanel, count: () => findings.all.length },
    { id: 'comments', title: 'Comments', content: CommentList, count: () => comments.open.length },
    { id: 'review', title: 'AI review', content: ReviewPanel },
    { id: 'chat', title: 'Chat', content: ChatPanel },
    { id: 'structure', title: 'Symbols', content: SymbolsPanel },
    { id: 'search', title: 'Search', content: SearchPanel },
  ];
</script>

<TopBar pull={pull.request}><RunButton /><PostButton /><ExportMenu /><FinishButton /></TopBar>
<RequestBar />
<PartBar />

<Panes>
  {#snippet files()}
    <LeftoverNotice />
    <FilesPane
      commentedPaths={[...comments.open, ...pull.unresolvedBesides(comments.open)].map(({ path }) => path)}
    />
  {/snippet}

  {#snippet editor()}
    <EditorPane
      pages={overview.pages}
      annotations={[
        ...findings.inDiff.map(findingAnnotation),
        ...commentAnnotations(comments),
        ...pull.threadsInDiff.map(threadAnnotation),
      ]}
      extensions={(path) => [
        hunkGutter.extension(path),
        symbolExtension(symbols, path),
        triage.followCursor(path),
        commentButton,
      ]}
      menu={CODE_COMMANDS.map((id) => commands.menuAction(id))}
    >
      {#snippet actions(path, hunks)}
        <CommandButton command="comment.addToFile" icon={MessageSquarePlus} text="Comment" size="small" />
        <ViewedToggle {path} only={hunks} />
      {/snippet}
      {#snippet pinned()}<OverviewTab />{/snippet}
      {#snippet page(tools)}
        {#if workspace.change?.files.length}<OverviewPage {tools} />{:else}<EditorPlaceholder />{/if}
      {/snippet}
    </EditorPane>
  {/snippet}

  {#snippet panel()}
    <SidePanel panels={pull.isOne ? [pullPanel, ...panels] : panels} />
  {/snippet}
</Panes>

<StatusBar>
  {#snippet start()}
    <ViewedStatus />
    <FindingsStatus />
    <RunStatus />
    <IndexStatus />
  {/snippet}
  {#snippet end()}
    <ChatStatus />
  {/snippet}
</StatusBar>

<SymbolCommands />
<ExternalEditorHost />
