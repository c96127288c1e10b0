// Letters, markers and panels, each an instance of a quad cut from the atlas.

VARYING vec2 texel;

#ifdef VERTEX
layout(location = 0) in vec4 color;
layout(location = 1) in vec2 corner;
layout(location = 2) in vec4 across_down;
layout(location = 3) in vec4 cell;

void main() {
    vec2 share = vec2(gl_VertexID % 2, gl_VertexID / 2);
    vec2 pixel = corner + across_down.xy * share.x + across_down.zw * share.y;
    gl_Position = vec4((pixel / size * 2.0 - 1.0) * vec2(1.0, -1.0), -1.0, 1.0);
    texel = cell.xy + cell.zw * share;
    tint = color;
}
#else
uniform sampler2D atlas;

void main() {
    fragment = vec4(tint.rgb, tint.a * texture(atlas, texel / vec2(textureSize(atlas, 0))).r);
}
#endif
