import { randomUUID } from "node:crypto";
import { rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import {
  type Harbor,
  type HarborOptions,
  parseInput,
  type TrialConfigInput,
  trialConfigSchema,
} from "@harbor/plugin-sdk";
import { loadTask, withSecretReferences } from "@harbor/plugin-sdk/files";
import { loadJobConfig, loadTrialConfig, parseJobConfig } from "./config/load.ts";
import { distDir, distribution, type Host, hostOf, userPath } from "./host.ts";
import { readTrialResult } from "./job/folder.ts";
import { cancelSignal, startJob } from "./job/run.ts";
import { announceJob, hasRunningJobs } from "./job/running-jobs.ts";
import { openSavedJob, readJob } from "./job/saved-job.ts";
import { Supplies } from "./job/supplies.ts";
import { openEnvironment } from "./plan/environment.ts";
import { asPlan, planJob } from "./plan/plan.ts";
import { findTasks } from "./plan/tasks.ts";
import { isNamed, knownPlugins, publicInfo } from "./plugins/catalogue.ts";
import { readPackage } from "./plugins/package.ts";
import { Registry } from "./plugins/registry.ts";
import { startSandbox } from "./trial/start.ts";
import { Trial } from "./trial/trial.ts";

/** A trial that stands alone is a job of one. */
function planTrial(host: Host, input: TrialConfigInput) {
  const parsed = parseInput(trialConfigSchema, input, {
    code: "CONFIG_INVALID",
    where: "The trial's config",
    hint: "`harbor trial schema` describes every field.",
  });
  const { task, agent, trial_name, trials_dir, source_trial, job_id: _, ...settings } = parsed;
  const config = {
    ...settings,
    tasks: [task],
    agents: [agent],
    jobs_dir: trials_dir,
    source_jobs: source_trial ? [source_trial] : [],
  };
  return planJob(host, config, { trialName: trial_name || null });
}

async function startAlone(
  host: Host,
  input: TrialConfigInput,
  { signal, approve }: Parameters<Harbor["startSandbox"]>[1] = {},
) {
  const trials_dir = join(tmpdir(), `harbor-${randomUUID()}`);
  const job = await planTrial(host, {
    ...input,
    trials_dir,
    install_only: true,
    agent: { name: distribution.defaults.idleAgent },
  });
  const [assignment] = job.trials;
  const cancel = cancelSignal(signal);
  const trial = assignment && new Trial(job, assignment, "sandbox", new Supplies(job, cancel), cancel);
  const announcement = announceJob(host);
  const dispose = async () => {
    await trial?.close();
    for (const held of [cancel, announcement]) held?.[Symbol.dispose]();
    await job.workshop[Symbol.asyncDispose]();
    rmSync(trials_dir, { recursive: true, force: true });
  };
  try {
    if (!trial || (await approve?.(asPlan(job, true))) === false) return void (await dispose());
    await trial.begin();
    return Object.assign((await startSandbox(trial)).raw, {
      task: trial.assignment.task,
      [Symbol.asyncDispose]: dispose,
    });
  } catch (error) {
    await dispose();
    throw error;
  }
}

export function createHarbor(options: HarborOptions = {}): Harbor {
  const host = hostOf(options);
  const { home, cacheDir, cwd, env, log } = host;
  return {
    version: distribution.version,
    home,
    cacheDir,
    sdkDir: join(distDir, "plugin-sdk"),
    cwd,
    env,
    log,
    with: (changes) => createHarbor({ ...options, ...changes }),
    loadTask: async (dir) => loadTask(userPath(host, dir)),
    async findTasks(config) {
      await using registry = new Registry(host);
      return await findTasks(host, parseJobConfig(config), registry);
    },
    loadJobConfig: (files) => loadJobConfig(host, files),
    loadTrialConfig: (files) => loadTrialConfig(host, files),
    resolveConfig: (config) => withSecretReferences(parseJobConfig(config), env).config,
    plan: async (config) => asPlan(await planJob(host, config)),
    async planResume(jobDir, change = (saved) => saved) {
      const saved = await openSavedJob(host, jobDir);
      // A mended plugin may finish the job. The lock warns of the change.
      const installed = knownPlugins(host).filter((plugin) => plugin.installed);
      for (const entry of saved.config.plugins)
        if (installed.some((plugin) => isNamed(plugin, entry.name))) entry.version = null;
      return asPlan(await planJob(saved.host, change(saved.config)));
    },
    planTrial: async (config) => asPlan(await planTrial(host, config)),
    run: (config, runOptions = {}) => startJob(planJob(host, config), runOptions),
    startSandbox: (config, startOptions) => startAlone(host, config, startOptions),
    hasRunningJobs: () => hasRunningJobs(host),
    readJob: (jobDir) => readJob(host, jobDir),
    readTrial: (trialDir) => readTrialResult(userPath(host, trialDir)),
    plugins: (which) => knownPlugins(host, which).map(publicInfo),
    async readPlugin(dir) {
      const { plugin, json } = await readPackage(userPath(host, dir));
      return { info: publicInfo(plugin), json: { ...json } };
    },
    loadPlugin: (name) => new Registry(host).list({ name, version: null, source: null, options: {} }),
    provider: async (kind, name) => (await new Registry(host).find(kind, name)).provider,
    async openEnvironment(type, kwargs = {}) {
      const registry = new Registry(host);
      const { instance } = await openEnvironment(registry, { type, import_path: null, kwargs });
      return Object.create(instance, { [Symbol.asyncDispose]: { value: () => registry[Symbol.asyncDispose]() } });
    },
  };
}
