import { defineMetric, type GroupMetric } from "@harbor/plugin-sdk";
import { average } from "@harbor/plugin-sdk/statistics";

const BIN_SIZE = 100;

/** The root mean square of the gap between confidence and accuracy, over bins of answers of like confidence. */
export const calibrationError = defineMetric({
  create: (): GroupMetric => ({
    async computeGroup(trials) {
      const answers = trials.map((rewards) => ({ confidence: rewards?.confidence ?? 1, right: rewards?.reward ?? 0 }));
      // Trials come sorted by reward, so a bin that cut through equal confidences would get the wrong ones alone.
      const gapsAt = new Map<number, number[]>();
      for (const { confidence, right } of answers)
        gapsAt.get(confidence)?.push(confidence - right) ?? gapsAt.set(confidence, [confidence - right]);
      const gaps = [...gapsAt].sort(([a], [b]) => a - b).flatMap(([, tied]) => Array(tied.length).fill(average(tied)));

      const count = Math.max(1, Math.floor(gaps.length / BIN_SIZE));
      const bins = Array.from({ length: count }, (_, index) =>
        gaps.slice(index * BIN_SIZE, index + 1 < count ? (index + 1) * BIN_SIZE : undefined),
      );
      const squares = bins.reduce((total, bin) => total + bin.length * average(bin) ** 2, 0);
      const isStated = trials.some((rewards) => rewards?.confidence !== undefined);
      return [{ metric: "calibration_error", value: isStated ? Math.sqrt(squares / gaps.length) : null }];
    },
  }),
});
