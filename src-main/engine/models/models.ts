import { AssayError, problemOf, type Problem } from '#contract/errors.ts';
import type { AgentInfo, ConnectionTest, ListedModel, ProviderInfo } from '#contract/models.ts';
import { withheldPaths, type WithheldPaths } from '../platform/secrets/index.ts';
import type { KeyStore, SettingsFile } from '../platform/settings/index.ts';
import { listAgents } from './agents/list.ts';
import { AGENT, describeAgent, locateAgent, type AgentModel } from './agents/model.ts';
import { describeModel } from './catalog.ts';
import { describeFailure } from './failures.ts';
import { openNetwork, type Network } from '../platform/network/index.ts';
import type { Endpoint, Model } from './provider.ts';
import { openProvider } from './providers/index.ts';
import { excludedPathsOf, readSetup, variableFor, type ProviderSetup, type Setup } from './setup.ts';
import { finishTurn, runTurn } from './turn.ts';

export type ModelChoice = { kind: 'ready'; model: Model } | { kind: 'none'; problem: Problem };

const NO_MODEL: Problem = {
  code: 'NO_MODEL',
  message: 'No model is set up.',
  hint: 'Choose a coding agent, a key or a local server in Settings, or set ANTHROPIC_API_KEY, OPENAI_API_KEY or GEMINI_API_KEY.',
};

function findProvider({ providers }: Setup, id: string): ProviderSetup {
  const provider = providers.find((candidate) => candidate.id === id);
  if (provider) return provider;
  throw new AssayError('PROVIDER_UNKNOWN', `There is no provider named "${id}".`, {
    hint: `Name a model as PROVIDER/ID, with one of: ${providers.map((known) => known.id).join(', ')}, ${AGENT}.`,
  });
}

/** The user's providers and models. Settings are read on each call, so a change takes effect at once. */
export class Models {
  readonly #settings: SettingsFile;
  readonly #env: NodeJS.ProcessEnv;
  readonly #keys: KeyStore;
  readonly #networks = new Map<string, Network>();

  constructor(settings: SettingsFile, env: NodeJS.ProcessEnv, keys: KeyStore) {
    this.#settings = settings;
    this.#env = env;
    this.#keys = keys;
  }

  /**
   * `name` (`PROVIDER/ID`, or a provider for its default model), else the user's choice, else the first
   * provider with a key, but never an agent. A missing key or program is `none`; a name that makes no sense throws.
   */
  async choose(name?: string): Promise<ModelChoice> {
    const setup = this.#setup();
    const chosen = name ?? setup.model;
    const model =
      chosen === undefined ? (await this.#listDefaults(setup, 1))[0] : this.#resolve(setup, chosen);
    if (!model) return { kind: 'none', problem: NO_MODEL };
    const missing =
      model.protocol === 'agent'
        ? locateAgent(model)
        : await this.#findMissingSetup(findProvider(setup, model.info.provider));
    return missing instanceof AssayError
      ? { kind: 'none', problem: problemOf(missing) }
      : { kind: 'ready', model };
  }

  /** As `choose`, but there is always a model, key or no key: for budgets and `previewRequest`. */
  async chooseForPreview(name?: string): Promise<Model> {
    const setup = this.#setup();
    const chosen = name ?? setup.model;
    const usable = chosen === undefined ? (await this.#listDefaults(setup, 1))[0] : undefined;
    return usable ?? this.#resolve(setup, chosen ?? 'anthropic');
  }

  /** `primary`, the agents that the user lets vote, then each other provider's default model: `size` at most. */
  async panel(primary: Model, size: number): Promise<Model[]> {
    const setup = this.#setup();
    const agents = setup.agents
      .filter(({ id }) => setup.voters.includes(id) && `${AGENT}/${id}` !== primary.info.name)
      .map(({ id }) => this.#resolveAgent(setup, id));
    const others = (await this.#listDefaults(setup, size)).filter(
      ({ info }) => info.provider !== primary.info.provider,
    );
    return [primary, ...agents, ...others].slice(0, size);
  }

  /** The paths whose content must stay out of prompts and tool results. */
  withheldPaths(): WithheldPaths {
    return withheldPaths(excludedPathsOf(this.#settings.read(), this.#env));
  }

  providers(): Promise<ProviderInfo[]> {
    const setup = this.#setup();
    return Promise.all(setup.providers.map((provider) => this.#describe(setup, provider)));
  }

  agents(): AgentInfo[] {
    return listAgents(this.#setup().agents, this.#env);
  }

  async checkAgent(id: string, signal?: AbortSignal): Promise<Problem | null> {
    const { checkAgent } = await import('./agents/start.ts');
    return checkAgent(this.#resolveAgent(this.#setup(), id), signal);
  }

  /** A null key removes the stored one. */
  async setKey(providerId: string, key: string | null): Promise<ProviderInfo> {
    const setup = this.#setup();
    const provider = findProvider(setup, providerId);
    await (key === null ? this.#keys.clear(provider.id) : this.#keys.set(provider.id, key));
    return this.#describe(setup, provider);
  }

  async list(providerId: string, signal?: AbortSignal): Promise<ListedModel[]> {
    const setup = this.#setup();
    const provider = findProvider(setup, providerId);
    const endpoint = await this.#connect(setup, provider);
    try {
      return await (await openProvider(provider.protocol, endpoint)).listModels(signal);
    } catch (error) {
      const { problem } = await describeFailure(error, { label: provider.label, ...endpoint });
      throw new AssayError(problem.code, problem.message, { hint: problem.hint });
    }
  }

  async test(name: string, signal?: AbortSignal): Promise<ConnectionTest> {
    const named = this.#resolve(this.#setup(), name);
    const model = { ...named, retries: 0, info: { ...named.info, maxOutputTokens: 256 } };
    const sections = [{ name: 'test', role: 'user' as const, text: 'Reply with the word OK.' }];
    const { stop, problem, usage } = await finishTurn(runTurn(model, { sections }, { signal }));
    signal?.throwIfAborted();
    // A model that spends the few tokens on thinking has still been reached.
    return problem && stop !== 'cutOff'
      ? { kind: 'failed', problem }
      : { kind: 'ok', model: model.info.name, usage };
  }

  async close(): Promise<void> {
    await Promise.all([...this.#networks.values()].map((network) => network.close()));
  }

  #setup(): Setup {
    return readSetup(this.#settings.read(), this.#env);
  }

  #resolve(setup: Setup, name: string): Model {
    const [providerId = '', ...rest] = name.split('/');
    // A server that the user has named "agent" keeps that name.
    if (providerId === AGENT && !setup.providers.some(({ id }) => id === AGENT))
      return this.#resolveAgent(setup, rest.join('/'));
    const provider = findProvider(setup, providerId);
    const id = rest.join('/') || provider.defaultModel;
    if (!id) {
      throw new AssayError('MODEL_NOT_NAMED', `"${name}" does not say which model to use.`, {
        hint: `Name it as ${provider.id}/ID.`,
      });
    }
    return {
      info: describeModel(provider, id, setup.factsOf(`${provider.id}/${id}`)),
      protocol: provider.protocol,
      label: provider.id === 'compatible' ? 'The server' : provider.label,
      retries: setup.retries,
      connect: () => this.#connect(setup, provider),
      storedKey: async () => (await this.#keys.stored(provider.keyPlaces))?.key ?? null,
    };
  }

  #resolveAgent(setup: Setup, id: string): AgentModel {
    const agent = setup.agents.find((one) => one.id === id);
    if (!agent) {
      throw new AssayError('AGENT_UNKNOWN', id ? `There is no agent named "${id}".` : 'No agent is named.', {
        hint: `Use one of ${setup.agents.map((one) => `${AGENT}/${one.id}`).join(', ')}, or set agents.NAME.command in the settings.`,
      });
    }
    return {
      info: describeAgent(agent, setup.factsOf(`${AGENT}/${id}`)),
      protocol: 'agent',
      agent,
      env: this.#env,
      limits: setup.agentLimits,
      retries: setup.retries,
      silenceMs: setup.network.timeoutMs,
      storedKey: () => Promise.resolve(null),
    };
  }

  async #listDefaults(setup: Setup, limit: number): Promise<Model[]> {
    const models: Model[] = [];
    for (const provider of setup.providers) {
      if (models.length === limit) break;
      if (provider.defaultModel && !(await this.#findMissingSetup(provider)))
        models.push(this.#resolve(setup, provider.id));
    }
    return models;
  }

  async #findMissingSetup({
    id,
    label,
    baseUrl,
    needsKey,
    keyPlaces,
  }: ProviderSetup): Promise<AssayError | null> {
    if (baseUrl === null) {
      return new AssayError('NO_ADDRESS', `The provider "${id}" has no address.`, {
        hint: `Add one in Settings, or set ${variableFor(id, 'BASE_URL')}.`,
      });
    }
    if (!needsKey || (await this.#keys.sourceOf(keyPlaces))) return null;
    return new AssayError('NO_KEY', `There is no key for ${label}.`, {
      hint: `Add one in Settings, or set ${keyPlaces.variables[0]}.`,
    });
  }

  async #connect(setup: Setup, provider: ProviderSetup): Promise<Endpoint> {
    const missing = await this.#findMissingSetup(provider);
    if (missing) throw missing;
    const signature = JSON.stringify(setup.network);
    const opened = this.#networks.get(signature) ?? (await openNetwork(setup.network));
    const network = this.#networks.get(signature) ?? opened;
    this.#networks.set(signature, network);
    return {
      baseUrl: provider.baseUrl ?? '',
      key: await this.#keys.get(provider.keyPlaces),
      fetch: network.fetch,
      workspaceId: provider.workspaceId,
      timeoutMs: setup.network.timeoutMs,
    };
  }

  async #describe(setup: Setup, { keyPlaces, ...provider }: ProviderSetup): Promise<ProviderInfo> {
    const { id, label, baseUrl, baseUrlVariable, needsKey, defaultModel } = provider;
    const { variables } = keyPlaces;
    const keyVariable = variables.find((name) => this.#env[name]?.trim()) ?? variables[0] ?? '';
    const keySource = await this.#keys.sourceOf(keyPlaces);
    const name = setup.model?.startsWith(`${id}/`) ? setup.model : defaultModel && id;
    const model = name ? this.#resolve(setup, name).info : null;
    return { id, label, baseUrl, baseUrlVariable, needsKey, model, keyVariable, keySource };
  }
}
