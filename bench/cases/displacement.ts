import { attribute, block, mul, split } from "../../test/harness/graphs.js";
import { babylon } from "../drawing/babylon.js";
import { handWritten } from "../drawing/handWritten.js";
import { byBlock, byStock, displaced, heightMap, SCALE } from "../effects/heightMap.js";
import { movedByHand, type Mover, showNormal, withRebuiltNormal, withThreeCopies } from "../effects/moved.js";
import { constant, pack } from "../effects/stock.js";
import { frameCase, vertices } from "../frameCase.js";
import { againstHand, againstStock } from "../measure.js";

const section = "Moved vertices";
const STEP = 0.02;

const HAND = { uniforms: { amount: [SCALE, 0, 0, 0] } };
const MOVE = "float size = amount[0].x; moved += normal * ((textureLod(heights, uv, 0.0).r - 0.5) * size);";

/** The picture shows the move itself, since the normal does not change. */
const alone = frameCase(
    { section, name: "`DisplacementBlock`", comparisons: [againstHand(), againstStock()] },
    vertices,
    (shared) => {
        const heights = heightMap(shared);
        const showMove = (move) =>
            babylon((scene) => {
                const position = displaced(heights, move)()(attribute("position"));
                return showNormal(scene, position, mul(position, constant([1, 1 / SCALE, 1])));
            });
        const vertex = `${MOVE} vNormal = (world * vec4(moved * vec3(1.0, ${(1 / SCALE).toFixed(1)}, 1.0), 0.0)).xyz;`;
        return {
            hand: handWritten(movedByHand("", { ...HAND, textures: { heights }, vertex })),
            ours: showMove(byBlock),
            stock: showMove(byStock),
        };
    },
);

const withNormal = frameCase(
    { section, name: "Normal of a height map", comparisons: [againstHand(), againstStock()] },
    vertices,
    (shared) => {
        const heights = heightMap(shared);
        // The stock copies and the hand-written shader know how this mesh's uvs follow its position. Ours fits that.
        const fromPosition: Mover = () => {
            const move = displaced(heights, byStock)();
            return (position) => {
                const { x, z } = split(position);
                return move(position, pack(block("VectorMerger", { x, y: z }).xyOut));
            };
        };
        const slope = (axis: string) =>
            `normal * ((textureLod(heights, uv + ${axis}.xz * ${STEP / 4}, 0.0).r - textureLod(heights, uv - ${axis}.xz * ${STEP / 4}, 0.0).r) * (size * ${(1 / STEP).toFixed(1)}))`;
        return {
            hand: handWritten(
                movedByHand(`${MOVE} alongS += ${slope("s")}; alongT += ${slope("t")};`, {
                    ...HAND,
                    textures: { heights },
                }),
            ),
            ours: babylon(withRebuiltNormal(displaced(heights, byBlock))),
            stock: babylon(withThreeCopies(fromPosition, STEP)),
        };
    },
);

export const displacement = [alone, withNormal];
