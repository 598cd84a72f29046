// Segments widened on the screen, with soft edges and round ends. ribbons.py lays out the table.
#include "light.glsl"
const int GROUP = 32;
const float ROPE = 1.0, BEAM = 2.0, MIST = 3.0;

noperspective varying vec3 place;  // pixels along and across, and half the width
varying float metres;  // along
varying vec4 colour;
flat varying vec4 haze;
flat varying vec3 shape;  // length in pixels, style, and how the sun lies across it

#ifdef VERTEX
uniform samplerBuffer segments;

void main() {
    int row = 4 * (gl_InstanceID * GROUP + int(p3d_Vertex.z));
    vec4 start = texelFetch(segments, row), end = texelFetch(segments, row + 2);
    vec4 paint = texelFetch(segments, row + 1), options = texelFetch(segments, row + 3);
    vec4 a = on_screen(start.xyz), b = on_screen(end.xyz);
    const float nearest = 0.5;
    if (max(a.w, b.w) < nearest || paint.a + options.a <= 0.0 || start.xyz == end.xyz) {
        gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
        return;
    }
    if (a.w < nearest) a = mix(a, b, (nearest - a.w) / (b.w - a.w));
    if (b.w < nearest) b = mix(b, a, (nearest - b.w) / (a.w - b.w));

    bool is_end = p3d_Vertex.x > 0.0;
    vec4 here = is_end ? b : a;
    vec2 run = (b.xy / b.w - a.xy / a.w) * PICTURE * 0.5 + 0.0001;
    vec2 along = normalize(run), across = vec2(-along.y, along.x);
    float least = options.x * clamp(PICTURE.y / 360.0, 0.55, 1.0);  // or lines would merge in a thumbnail
    float half_width = 0.5 * max((is_end ? end.w : start.w) / (here.w * PIXEL_ANGLE), least);
    vec2 reach = p3d_Vertex.xy * (half_width + (DETAIL > 1 && options.y == ROPE ? 3.0 : 0.75));
    place = vec3(reach.x + (is_end ? length(run) : 0.0), reach.y, half_width);
    metres = is_end ? distance(start.xyz, end.xyz) : 0.0;
    shape = vec3(length(run), options.y, dot(TO_SUN + vec3(0.0, 0.0, 0.6), EYE_RIGHT * across.x + EYE_UP * across.y));
    colour = vec4(paint.rgb, is_end ? options.a : paint.a);
    haze = haze_at(start.xyz, 1.0);
    gl_Position = here + vec4((along * reach.x + across * reach.y) * 2.0 * TEXEL * here.w, 0.0, 0.0);
}

#else
void main() {
    float beyond = max(max(-place.x, place.x - shape.x), 0.0);
    float off = length(vec2(beyond, place.y));
    float cover = saturate(place.z + 0.5 - off);
    vec3 paint = colour.rgb;
    if (shape.y == BEAM) {
        float core = saturate(1.0 - off / (place.z + 0.5));
        paint += smoothstep(0.76, 1.0, core) * colour.a * saturate(place.z * 0.25 - 0.2);
        cover = saturate(core * core * 4.5) * (1.0 - haze.a * haze.a);
    } else if (shape.y == ROPE) {
        float side = place.y / place.z, is_close = saturate(place.z * 0.9 - 0.75);
        float twist = abs(fract(metres * 6.0 + side * 0.5) - 0.5) * 2.0;
        float glint = saturate(1.0 - abs(side - clamp(shape.z, -0.45, 0.45)) * 1.5);
        paint += is_close * (0.06 + glint * (0.2 + twist * 0.42)) * vec3(0.95, 0.98, 1.0);
        paint = mix(paint, haze.rgb, haze.a * haze.a);
    } else if (colour.a < 1.0) {
        cover *= step(beyond, 0.0);  // round ends would overlap, and show as beads
        if (shape.y == MIST) cover *= saturate(1.0 - off * off / (place.z * place.z));
    }
    pixel = vec4(paint, 1.0) * (cover * colour.a);
}
#endif
