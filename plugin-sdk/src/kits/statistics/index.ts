export { bootstrapMean } from "./bootstrap.ts";
export { allDrawnAre, drawMetric } from "./draws.ts";
export { average, estimateMean, type Range, rangeOption, taskMeans } from "./mean.ts";
export { type Difference, estimateDifference, holm, spanOf, tasksNeeded } from "./paired.ts";
