import { babylon } from "../drawing/babylon.js";
import { handWritten } from "../drawing/handWritten.js";
import { three } from "../drawing/three.js";
import { type Mover, withRebuiltNormal, withRestNormal, withThreeCopies } from "../effects/moved.js";
import { handNoise, stockNoise } from "../effects/noise.js";
import { blockWaves, handWaves, stockWaves, threeWaves } from "../effects/waves.js";
import { frameCase, vertices } from "../frameCase.js";
import { againstHand } from "../measure.js";

const section = "Moved vertices";

const COMPARISONS = [
    { title: "time added, against three copies", ours: "ours", against: "stock", less: "bare", atMost: 0.5 },
    againstHand(),
];

const variantsOf = (mover: Mover, shader) => ({
    bare: babylon(withRestNormal(mover)),
    ours: babylon(withRebuiltNormal(mover)),
    stock: babylon(withThreeCopies(mover)),
    hand: handWritten(shader),
});

const WAVE_COMPARISONS = [
    ...COMPARISONS,
    { title: "`GerstnerWavesBlock` against three copies", ours: "block", against: "stock", atMost: 1 },
    { title: "`GerstnerWavesBlock` against hand-written", ours: "block", against: "hand", atMost: 1.1 },
    { title: "`GerstnerWavesBlock` against three.js", ours: "block", against: "three" },
];

export const rebuiltNormal = [
    ...[8, 32].map((count) =>
        frameCase({ section, name: `Normal of ${count} waves`, comparisons: WAVE_COMPARISONS }, vertices, () => ({
            ...variantsOf(stockWaves(count), handWaves(count)),
            block: babylon(withRebuiltNormal(blockWaves(count))),
            three: three(threeWaves(count)),
        })),
    ),
    frameCase({ section, name: "Normal of 4 octaves of noise", comparisons: COMPARISONS }, vertices, () =>
        variantsOf(stockNoise, handNoise),
    ),
];
