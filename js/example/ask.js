// Calls the worker.

/** @typedef {typeof import("./worker.js").jobs} Jobs */

const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
const failure = new Promise((_, reject) => {
  worker.onerror = () => reject(new Error("ninefold could not be loaded."));
});

/**
 * @template {keyof Jobs} Job
 * @param {Job} job
 * @param {Parameters<Jobs[Job]>[0]} argument
 * @returns {Promise<ReturnType<Jobs[Job]>>}
 */
export function ask(job, argument) {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage({ job, argument }, [port2]);
  return new Promise((resolve, reject) => {
    port1.onmessage = ({ data }) => (data.error ? reject(data.error) : resolve(data.value));
    failure.catch(reject);
  });
}
