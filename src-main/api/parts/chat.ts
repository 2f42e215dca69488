import type { ChatScope } from '#contract/chat.ts';
import {
  Chat,
  Fixes,
  type ChatSetup,
  comparisonContext,
  budgetFor,
  ChatContext,
} from '../../engine/chat/index.ts';
import { Source } from '../../engine/models/tools/index.ts';
import { appPart, type App } from '../app.ts';
import { branchesAt } from './comparisons.ts';
import { modelsOf } from './models.ts';
import { openStore } from './store.ts';
import { subjectAt } from './subjects.ts';
import { symbolsOf } from './symbols.ts';

export const chatOf = appPart(
  (app) => new Chat(openStore(app)),
  (chat) => chat.stopAll(),
);

export const fixesOf = appPart((app) => new Fixes(openStore(app), app.home));

/** The last context of each repository, with all that it was made from. */
const contextsOf = appPart(() => new Map<string, { key: string; context: ChatContext }>());

export async function loadChatSetup(app: App, scope: ChatScope): Promise<ChatSetup> {
  const models = modelsOf(app);
  const [subject, choice] = await Promise.all([subjectAt(app, scope), models.choose()]);
  const model = choice.kind === 'ready' ? choice.model : await models.chooseForPreview();
  const { chatBudgetTokens, excludedPaths } = app.settings.read();
  const budget = budgetFor(model.info, chatBudgetTokens);

  const key = JSON.stringify([
    scope.changeId,
    scope.pair,
    subject.branch,
    subject.head,
    budget,
    excludedPaths,
  ]);
  const { root } = subject.tip.repo;
  let kept = contextsOf(app).get(root);
  if (kept?.key !== key) {
    const [withheld, symbols] = [models.withheldPaths(), symbolsOf(app)];
    const context = scope.pair
      ? comparisonContext(await branchesAt(app, { repo: root, pair: scope.pair }), {
          subject,
          withheld,
          symbols,
          budget,
        })
      : new ChatContext(new Source(subject, withheld), symbols, budget);
    kept = { key, context };
    contextsOf(app).set(root, kept);
  }
  return { context: kept.context, model, modelProblem: choice.kind === 'none' ? choice.problem : null };
}
