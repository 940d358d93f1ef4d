import { tangent } from "../../graph/define/fittingOutput.js";
import { vec2 } from "../../graph/define/ports.js";

export const TANGENT_OUTPUTS = {
    tangent: tangent("The unit tangent in world space, for AnisotropicGGXBlock or PackTangentFrameBlock."),
    direction: vec2(
        "The same in the mesh's tangent frame, for Babylon's AnisotropyBlock beside an ApplyNormalMapBlock.",
    ),
};
