import { problemOf } from '#contract/errors.ts';
import { modelsOf } from '../parts/models.ts';
import { procedure } from '../procedure.ts';

const { models } = procedure;

export default {
  active: models.active.handler(async ({ context }) => {
    try {
      const choice = await modelsOf(context.app).choose();
      return choice.kind === 'ready' ? { kind: 'ready', model: choice.model.info } : choice;
    } catch (error) {
      return { kind: 'none', problem: problemOf(error) };
    }
  }),
  providers: models.providers.handler(({ context }) => modelsOf(context.app).providers()),
  agents: models.agents.handler(({ context }) => modelsOf(context.app).agents()),
  checkAgent: models.checkAgent.handler(({ context, input, signal }) =>
    modelsOf(context.app).checkAgent(input.id, signal),
  ),
  setKey: models.setKey.handler(({ context, input }) =>
    modelsOf(context.app).setKey(input.provider, input.key),
  ),
  clearKey: models.clearKey.handler(({ context, input }) =>
    modelsOf(context.app).setKey(input.provider, null),
  ),
  list: models.list.handler(({ context, input, signal }) =>
    modelsOf(context.app).list(input.provider, signal),
  ),
  test: models.test.handler(({ context, input, signal }) => modelsOf(context.app).test(input.model, signal)),
};
