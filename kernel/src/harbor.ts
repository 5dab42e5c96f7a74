import { join } from "node:path";
import { type Harbor, HarborError, type HarborOptions, userPath } from "@harbor/plugin-sdk";
import { loadTask, withSecretReferences } from "@harbor/plugin-sdk/files";
import { readTrialResult, shardFolder } from "@harbor/plugin-sdk/jobs";
import { loadJobConfig, loadTrialConfig, parseJobConfig } from "./config/load.ts";
import { distDir, distribution, hostOf } from "./host.ts";
import { startJob } from "./job/run.ts";
import { hasRunningJobs } from "./job/running-jobs.ts";
import { openSavedJob, readJob, rescoreJob } from "./job/saved-job.ts";
import { openSeries, planTrial, startAlone } from "./job/standalone.ts";
import { openEnvironment } from "./plan/environment.ts";
import { asPlan, planJob } from "./plan/plan.ts";
import { isNamed, knownPlugins, publicInfo } from "./plugins/catalogue.ts";
import { readPackage } from "./plugins/package.ts";
import { Registry } from "./plugins/registry.ts";

export function createHarbor(options: HarborOptions = {}): Harbor {
  const host = hostOf(options);
  const { home, cacheDir, cwd, env, log } = host;
  /** Disposing of it closes all that its plugin opened. */
  async function openAlone(open: (registry: Registry) => Promise<{ instance: object }>) {
    const registry = new Registry(host);
    const { instance } = await open(registry);
    return Object.create(instance, { [Symbol.asyncDispose]: { value: () => registry[Symbol.asyncDispose]() } });
  }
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
      return await registry.findTasks(parseJobConfig(config));
    },
    loadJobConfig: (files) => loadJobConfig(host, files),
    loadTrialConfig: (files) => loadTrialConfig(host, files),
    resolveConfig: (config) => withSecretReferences(parseJobConfig(config), env).config,
    plan: async (config) => asPlan(await planJob(host, config)),
    async planResume(jobDir, change = (saved) => saved) {
      const saved = await openSavedJob(host, jobDir);
      const { shard, jobs_dir, job_name } = saved.config;
      if (shard && shardFolder(join(jobs_dir, job_name ?? ""), shard) !== saved.dir)
        throw new HarborError("SHARD_REFUSED", `${saved.dir} is a shard that has left its job.`, {
          hint: `Move it back to ${shardFolder("JOB", shard)}.`,
        });
      // A mended plugin may finish the job. The lock warns of the change.
      const installed = knownPlugins(host).filter((plugin) => plugin.installed);
      for (const entry of saved.config.plugins)
        if (installed.some((plugin) => isNamed(plugin, entry.name))) entry.version = null;
      return asPlan(await planJob(saved.host, change(saved.config), undefined, saved));
    },
    planTrial: async (config) => asPlan(await planTrial(host, config)),
    openSeries: (config) => openSeries(host, config),
    run: (config, runOptions = {}) => startJob(planJob(host, config), runOptions),
    startSandbox: (config, startOptions) => startAlone(host, config, startOptions),
    hasRunningJobs: () => hasRunningJobs(host),
    readJob: (jobDir) => readJob(host, jobDir),
    readTrial: (trialDir) => readTrialResult(userPath(host, trialDir)),
    rescoreJob: (jobDir) => rescoreJob(host, jobDir),
    plugins: (which) => knownPlugins(host, which).map(publicInfo),
    async readPlugin(dir) {
      const { plugin, json } = await readPackage(userPath(host, dir));
      return { info: publicInfo(plugin), json: { ...json } };
    },
    loadPlugin: (name) => new Registry(host).list({ name, version: null, source: null, options: {} }),
    provider: async (kind, name) => (await new Registry(host).find(kind, name)).provider,
    openAdapter: (name, kwargs = {}) => openAlone((registry) => registry.create("adapter", name, kwargs, {})),
    openEnvironment: (type, kwargs = {}) =>
      openAlone((registry) => openEnvironment(registry, { type, import_path: null, kwargs })),
  };
}
