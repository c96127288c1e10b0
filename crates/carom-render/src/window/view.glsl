// What every program shares. It is compiled twice, once with VERTEX defined.

uniform vec3 eye;
uniform mat3 rotation;
uniform float inverse_unit;
uniform mat4 lens;
uniform vec2 size;

#ifdef VERTEX
#define VARYING out
#else
#define VARYING in
out vec4 fragment;
#endif

VARYING vec4 tint;

vec3 to_view(vec3 point) {
    return rotation * ((point - eye) * inverse_unit);
}
