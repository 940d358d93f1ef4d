const LINES_AND_POINTS = /^(wireframe|points|a point list|a line)/;
const WITH_TANGENTS = /^(wireframe|points|a point list|a line|back faces first|a mirror that cuts)/;
const USES_PREPASS =
    /^(ambient occlusion|screen-space|an object's motion|the camera's motion|reprojecting|a neighbour that scatters|order-independent)/;

/** What PBRMaterial itself does not draw together: why, and then patterns for rows, groups, kinds or back ends. */
// prettier-ignore
export const CONFLICTS = [
    ["Babylon has no multiview form of these passes", /^multiview/, /^(post|layer|order-independent|cascades fitted)/],
    ["The stock floor needs 19 varyings", /WebGPU/, /^cascades/, /^six clip/],
    ["Depth peeling draws the first rendering group alone", /^order-independent/, /^a later rendering group/],
    ["Depth peeling loses points and lines", /^order-independent/, LINES_AND_POINTS],
    ["It skews a mapped normal on a mesh with tangents", /^an uneven scale/, WITH_TANGENTS],
    ["Its shader does not compile with tangents and no normals", /^no normals/, WITH_TANGENTS],
    ["Its WGSL for cascades does not compile with no normals", /WebGPU/, /^no normals/, /^cascades/],
    ["OpenPBRMaterial does not compile with these", /^an OpenPBR/, /^(clustered|an IES|a projected|screen-space reflections|a neighbour that scatters)/],
    ["A stock NodeMaterial writes one target of the prepass, and WebGPU wants all", /WebGPU/, /^another NodeMaterial/, USES_PREPASS],
    ["WebGPU refuses its vertex buffers", /WebGPU/, /^instance colours/, /^(eight bones|a baked animation|reprojecting|an object's motion)/],
    ["It needs more than 16 attributes", /^instance colours/, /^a baked animation/, /^(reprojecting|an object's motion)/],
    ["With no far plane its cascades shade a part of the floor that nothing covers", /WebGPU/, /^a reversed depth/, /^cascades/],
    ["It takes one camera's view as the other's last", /^two cameras/, /motion blur|^reprojecting/],
    ["Its instances have no last matrices there", /instance/, /^reprojecting/],
    ["Drawn twice, it has no velocity the second time", /^a depth prepass/, /^(an object's motion|reprojecting)/],
    ["Two lines on one edge fight over the same depth", /^a depth prepass/, /^(wireframe|a line)/],
    ["Light shafts ignore clip planes", /^light shafts/, /^clipping/],
    ["Depth peeling binds a missing texture", /WebGPU/, /^order-independent/, /^(reprojecting|wearing a probe|cascades and)/],
    ["The stock floor needs 17 varyings", /WebGPU/, /^cascades and/, /^(reprojecting|an object's motion)/],
    ["SwiftShader takes minutes over its OpenPBRMaterial", /WebGPU/, /^an OpenPBR/, /^shadow$/],
    ["Peeled, it turns its bumps into dents", /WebGPU/, /^a right-handed/, /^order-independent/],
    ["Frozen, it keeps its depth-only shader and draws black", /^a frozen material/, /^a depth prepass/],
    ["Its depth-only shader leaves logarithmic depth unwritten", /^logarithmic depth/, /^a depth prepass/],
];
