/** An sRGB hex colour, in linear space. */
export const linear = (hex) => BABYLON.Color3.FromHexString(hex).toLinearSpace();

/** For a socket or a map: the mesh's vertex colours, times its instance's. */
export const vertexColor = SurfaceBlocks.computed(({ read, graph }) => read(graph.paint.tint).slice(0, 3), "Vertex colour");
