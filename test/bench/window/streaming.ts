// What the page spends on drawing one long answer, at the end of a long conversation against in a new one.
import { count } from '#contract/wording.ts';
import { chatOf } from '../../e2e/chat-page.ts';
import { scratchFolder } from '../../support/program.ts';
import { startAnthropic } from '../../support/vendors/index.ts';
import { startEngine } from '../engine.ts';
import { inRounds, type Cost } from '../measure.ts';
import type { Report } from '../report.ts';
import type { Subject } from '../subject.ts';
import { generatedRepo, launchBrowser, openWindow, type AppWindow } from './session.ts';

const EARLIER_TURNS = 150;
const SECTIONS = { earlier: 3, long: 40 };
const FIRST_PROMPT = 'The long conversation';
/** What noise leaves between two runs of the same work. */
const SAME_WITHIN = 1.1;

function answerOf(sections: number): string {
  const section = (at: number) =>
    `## Point ${at}\n\nThe **rate** in \`taxOn\` fell from 20 to 2, and nothing in the change says why, so every invoice will be short.\n\n` +
    `- Check the callers.\n- Add a test for case ${at}.\n\n\`\`\`ts\nconst rate${at} = rates.get(country) ?? 20;\nreturn (net * rate${at}) / 100;\n\`\`\`\n\n`;
  return Array.from({ length: sections }, (_, at) => section(at)).join('');
}

async function converse(repo: string, env: NodeJS.ProcessEnv): Promise<void> {
  await using engine = startEngine(env);
  const { client } = engine;
  const { change } = (
    await Array.fromAsync(await client.change.start({ repo, range: {}, mode: 'readOnly' }))
  ).at(-1);
  let conversationId: string | undefined;
  for (let turn = 0; turn < EARLIER_TURNS; turn += 1) {
    const text = turn === 0 ? FIRST_PROMPT : `Question ${turn}`;
    const events = await Array.fromAsync(
      await client.chat.send({ repo, changeId: change.id, conversationId, text }),
    );
    conversationId = events.at(-1).conversation.id;
  }
}

export async function streaming({ rounds }: Subject): Promise<Report> {
  await using model = await startAnthropic();
  model.respond(() => answerOf(SECTIONS.earlier));
  const repo = generatedRepo(
    { 'tax.ts': 'export const rate = 20;\n' },
    { 'tax.ts': 'export const rate = 2;\n' },
  );
  const env = { ...model.env, ASSAY_HOME: scratchFolder() };
  await converse(repo, env);

  await using browser = await launchBrowser();
  await using fresh = await openWindow(browser, repo, model.env);
  await using grown = await openWindow(browser, repo, env);
  for (const { page } of [fresh, grown]) await chatOf(page).show();
  await grown.page.getByRole('button', { name: 'Show conversations' }).click();
  await grown.page.getByText(FIRST_PROMPT).click();
  await grown.page.getByText(`Question ${EARLIER_TURNS - 1}`).waitFor();

  /** Each piece waits for a frame, so that both pages draw equally often, however busy the machine is. */
  async function answer({ page, costOf }: AppWindow): Promise<Cost> {
    const [started, allowed, sent] = [0, 0, 0].map(() => Promise.withResolvers<undefined>());
    const drawn = () => page.evaluate(() => new Promise(requestAnimationFrame));
    model.reply({
      text: answerOf(SECTIONS.long),
      async beforeEachFrame(framesLeft) {
        started.resolve(undefined);
        await allowed.promise;
        await drawn();
        if (framesLeft === 1) sent.resolve(undefined);
      },
    });
    // The last click left the pointer over the answer in one window only, where it would cost hover styles.
    await page.mouse.move(0, 0);
    // By selector: a search by role would cost the page more than the answer does.
    await page.locator('textarea[aria-label=Prompt]').fill('Explain everything.');
    await page.keyboard.press('ControlOrMeta+Enter');
    await started.promise;
    await page.locator('article[aria-busy=true]').waitFor();
    const cost = await costOf(
      async () => {
        const start = performance.now();
        allowed.resolve(undefined);
        await sent.promise;
        return performance.now() - start;
      },
      { withEngine: false },
    );
    await page.locator('article[aria-busy=true]').waitFor({ state: 'detached' });
    return cost;
  }

  for (const window of [fresh, grown]) await answer(window);
  const { short, long } = await inRounds(rounds, async () => {
    await fresh.page.getByRole('button', { name: 'New conversation' }).click();
    return { short: await answer(fresh), long: await answer(grown) };
  });
  return {
    timings: [
      {
        measure: `An answer of ${count(answerOf(SECTIONS.long).length, 'character')}, after ${EARLIER_TURNS} turns`,
        cost: long,
        against: { name: 'in a new conversation', cost: short },
        target: { wanted: `CPU ≤ ${SAME_WITHIN}×`, isMet: long.cpuMs <= SAME_WITHIN * short.cpuMs },
      },
    ],
  };
}
