/** For the Java programs whose published correction breaks the rule of one line: what to replace, and with what. */
export const ONE_LINE_FIXES: Readonly<Record<string, readonly [string, string]>> = {
  BREADTH_FIRST_SEARCH: ["while (true) {", "while (true) { if (queue.isEmpty()) return false;"],
  FLATTEN: ["return flatten(arr);", "return arr;"],
  LCS_LENGTH: ["dp.get(i-1).get(j) + 1", "dp.get(i-1).getOrDefault(j-1, 0) + 1"],
  POWERSET: [
    "output.add(to_add);",
    "output.addAll(rest_subsets); for (ArrayList subset : rest_subsets) { ArrayList with = new ArrayList(subset); with.add(0, first); output.add(with); }",
  ],
  SHORTEST_PATHS: ["weight_by_edge.put(edge, update_weight);", "weight_by_node.put(edge.get(1), update_weight);"],
  SUBSEQUENCES: ["return new ArrayList();", "return new ArrayList(Arrays.asList(new ArrayList()));"],
};
