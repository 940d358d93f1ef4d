import { SystemValue } from "../../babylon/types.js";
import { defineBlock } from "../../graph/define/defineBlock.js";
import { direction } from "../../graph/define/fittingOutput.js";
import { systemUniform } from "../../graph/emit/meshValues.js";
import { vec2 } from "../../graph/define/ports.js";
import { div, dot, normalize, sub, type Vec, xyz } from "../../shader/maths.js";
import { axesOf, transform } from "../../shader/matrix.js";

export class ScreenViewDirectionBlock extends defineBlock({
    name: "ScreenViewDirectionBlock",
    summary: "The direction to the camera at a pixel, for a post-process that has no positions.",
    inputs: { screenPosition: vec2("From -1 to 1 across the screen, as position2d is.") },
    outputs: { output: direction("From the surface to the camera, in world space.") },
    maths({ screenPosition }, _block, stage) {
        const unprojected = (depth: number): Vec => {
            const point = transform(systemUniform(stage, SystemValue.ProjectionInverse), [...screenPosition, depth, 1]);
            return div(xyz(point), point[3]);
        };
        const isReversed = stage.build.scene.getEngine().useReverseDepthBuffer;
        const towardsCamera = isReversed
            ? sub(unprojected(0.9), unprojected(0.1))
            : sub(unprojected(0.1), unprojected(0.9));
        return {
            output: normalize(axesOf(systemUniform(stage, SystemValue.View)).map((axis) => dot(axis, towardsCamera))),
        };
    },
}) {}
