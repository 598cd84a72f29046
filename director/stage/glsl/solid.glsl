// A batch: copies of a mesh, each bone posed from three rows of a table.
#include "light.glsl"
uniform vec4 material;  // texture repeats a metre, frost, haze, bones

#ifndef CASTING
varying vec3 normal, to_eye, seen, ambient;
varying vec4 albedo, haze, surface;  // albedo.a is glow; surface is u, v, gloss and wear
varying vec2 state;  // how burnt it is, and how far it faces up as it was modelled
#endif

#ifdef VERTEX
uniform samplerBuffer poses;
uniform int first[1];
in vec3 facing, finish;
in vec4 paint;
in vec2 uv;

mat3 turn_of(vec3 hpr) {
    vec3 s = sin(radians(hpr)), c = cos(radians(hpr));
    return mat3(
        c.x * c.z - s.x * s.y * s.z, s.x * c.z + c.x * s.y * s.z, -c.y * s.z,
        -s.x * c.y, c.x * c.y, s.y,
        c.x * s.z + s.x * s.y * c.z, s.x * s.z - c.x * s.y * c.z, c.y * c.z);
}

void main() {
    int row = 3 * ((first[0] + gl_InstanceID) * int(material.w) + int(finish.z));
    vec4 place = texelFetch(poses, row), attitude = texelFetch(poses, row + 1);
    mat3 turn = turn_of(attitude.xyz);
    vec3 point = place.xyz + turn * p3d_Vertex.xyz * attitude.w;
#ifdef CASTING
    gl_Position = in_shadow_map(point);
#else
    vec4 tint = texelFetch(poses, row + 2);
    normal = turn * facing;
    to_eye = EYE - point;
    seen = shadow_place(point, normal);
    ambient = filled_on(normal) + flashes_on(point, normal);
    albedo = vec4(paint.rgb * tint.rgb, paint.a * place.w);
    haze = haze_at(point, material.z);
    surface = vec4(uv * material.x, finish.xy);
    state = vec2(tint.a, facing.z);
    gl_Position = on_screen(point);
#endif
}

#elif defined(CASTING)
void main() {
    pixel = vec4(1.0);
    gl_FragDepth = shadow_depth();
}

#else
uniform sampler2D weathering;

void main() {
    vec3 n = normalize(normal), colour = albedo.rgb;
    vec4 marks = vec4(0.5, 0.5, 0.5, 1.0);
#if TEXTURED
    marks = texture(weathering, surface.xy, -0.4);
    float stain = saturate(marks.g * 2.0 - 1.0) * surface.w;
    colour = mix(colour, vec3(0.8, 0.5, 0.32) * luma(colour), stain) * mix(1.0, marks.r * marks.r * 4.0, surface.w);
    colour = mix(colour, vec3(0.12, 0.125, 0.135), (1.0 - marks.a) * surface.w * 0.6);
#endif
    float burnt = state.x, frost = saturate((min(n.z + 0.5, state.y) + marks.b * 0.9 - 1.75 + material.y * 0.9) * 7.0) * saturate(material.y * 50.0);
    frost *= surface.w * saturate(1.0 - burnt * 2.0);
    float soot = saturate(burnt * (2.1 - marks.b * 1.7) - 0.2);
    colour = mix(mix(colour, vec3(0.82, 0.85, 0.9), frost), vec3(0.016, 0.014, 0.014) + colour * 0.06, soot);
    float gloss = surface.z * saturate(marks.r * 2.0) * (1.0 - max(frost, soot * 0.7));
    vec3 light = shade_under(colour, gloss, n, normalize(to_eye), sunlit(seen), ambient);
    pixel = vec4(mix(film(light) + sqrt(albedo.rgb) * albedo.a, haze.rgb, haze.a), 1.0);
}
#endif
