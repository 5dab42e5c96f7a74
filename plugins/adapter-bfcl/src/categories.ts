export const COMMIT = "6ea57973c7a6097fd7c5915698c54c17c5b1b6c8";

/** Each category's size, and the SHA-256 of its questions and of its answers at `COMMIT`. */
export const CATEGORIES: Record<string, { size: number; questions: string; answers?: string }> = {
  simple_python: {
    size: 400,
    questions: "82dd63ba502eb2520c6b5d1d9a5c4b590e03ff261565175561f6228a367d1991",
    answers: "90cd5bc653690ee8e459b5b3f3fc9458606f7f3fcbf795bb51b7dc581f8c86dc",
  },
  simple_java: {
    size: 100,
    questions: "13d2303a125b08754f0e41995b9273b5005fa8ed8ebfaa24ef53b4d83c4b5c6e",
    answers: "78f25616084044fa05bbfcee68e03f6ececb222bdd5cb3b7783a675fb3366e35",
  },
  simple_javascript: {
    size: 50,
    questions: "329e67fedf79a6243d93dbda4b388d12bd2d31f1f2163d92cb6ef676d1764f44",
    answers: "e2f9f2e51d88e0c8056ffbf1a3dd3d02eb032532d2b5d98c9cc9003385bdd56b",
  },
  multiple: {
    size: 200,
    questions: "aef168155ebd74b7ac2401198b201343bc7d16d7a3d7e0d4e6d8ee82c6969b2a",
    answers: "244e00ce9395df948bcafc7bee64e8f9c87ef70887587d83cae45b13699f3047",
  },
  parallel: {
    size: 200,
    questions: "19f51a82eff42e5d62541aa500115a056eb78f437c2ba1f10415fd7c8e5dda84",
    answers: "8a6aa19c1adddc6a5a2f7e40f9dbf30cc7e95815e7b830c90589ab318229e0f0",
  },
  parallel_multiple: {
    size: 200,
    questions: "8863ea8433239f55c5f016154cf0830853c89f693c6ea270396a2fa121960579",
    answers: "5ebf24f458c1f16300c05505d83d6f0a1b68b79be273a033febd0d4f840507e3",
  },
  irrelevance: {
    size: 240,
    questions: "2b6ed4c2e992cdcf5f1678a701851f944bef7550ee026ed1ddb89efed5be01a6",
  },
  live_simple: {
    size: 258,
    questions: "1af2ac87dca47556db7b7e37e51e28b459a38b594e3c7b3c792b4903598ca0c4",
    answers: "fec9cfa9744a936f9126981e85a2023da1e63e273eafebc81923a1162fad70ce",
  },
  live_multiple: {
    size: 1053,
    questions: "fd8ccfad4d911420d0e3341dbe2fff77d1d341da934248b9bb2bda24ab3a10c8",
    answers: "97e90d59c5bd76c55a2920ce93e5566e9046307d3f558578f085f9d3a56c3084",
  },
  live_parallel: {
    size: 16,
    questions: "6c26e9fdc3350cf596e6d1ea9c179cbff834761bccf562f4141ed29a839ca421",
    answers: "8a9f189ff0e832ebbbbdade1fd95a7dbcc67406e9177df3f0aad76f59ab00350",
  },
  live_parallel_multiple: {
    size: 24,
    questions: "21d4b9319c1faac431e22757b367ea28917fe467364c3a4b17f16ec06d4f6e79",
    answers: "f5b5f360556c5feb51db46fb9f56ee4b304f4b45b161599bbb14161c98a2873f",
  },
  live_relevance: {
    size: 16,
    questions: "e03f9e241657a137cba48a89ee12f47bf3fcb7e4f6274263e9c699a0c974203a",
  },
  live_irrelevance: {
    size: 884,
    questions: "6559fda2beaceb609a2cd2e504c65b4a56cb448e1ef88fddfd199e163d163349",
  },
};
