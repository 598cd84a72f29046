// Footprints, scorches, furrows and the shade of thrown snow, laid over the snow. marks.py lays out the table.
#include "light.glsl"
const int GROUP = 32;
const float FOOTPRINT = 0.0, SCORCH = 1.0, SHADE = 3.0;
varying vec4 place;  // −1 to 1 on the mark, then metres
flat varying vec4 mark;  // kind, strength, and its own place in the noise

#ifdef VERTEX
#include "terrain.glsl"
uniform samplerBuffer marks;

void main() {
    int row = 2 * (gl_InstanceID * GROUP + int(p3d_Vertex.z));
    vec4 bounds = texelFetch(marks, row);
    vec3 style = texelFetch(marks, row + 1).xyz;
    vec2 turn = vec2(cos(style.z), sin(style.z));
    place = vec4(p3d_Vertex.xy, bounds.xy + mat2(turn, -turn.y, turn.x) * (p3d_Vertex.xy * bounds.zw));
    vec3 point = vec3(place.zw, terrain(place.zw).z + (style.x == SHADE ? 0.45 : 0.05));  // shade spans drifts
    mark = vec4(style.xy, fract(bounds.xy));
    mark.y *= 1.0 - haze_at(vec3(bounds.xy, 0.0), 1.0).a;
    point.z += distance(point, EYE) * 0.001;
    gl_Position = on_screen(mix(point, EYE, 0.02));
}

#else
uniform sampler2D clouds;

// How deep the snow is pressed: a heel, three talons and a spur, or one long trough.
float depth(vec2 p, float ragged) {
    if (mark.x != FOOTPRINT) return saturate((0.75 - length(p) + ragged * 0.8) * 5.0);
    p.x = abs(p.x);
    float toes = min(length(p * vec2(2.6, 0.9)), length((mat2(0.62, 0.79, -0.79, 0.62) * p - vec2(0.0, 0.4)) * vec2(2.8, 1.6)));
    return saturate((0.85 - min(toes, length(p) * 1.25) + ragged * 0.5) * 3.5);
}

void main() {
    // One lookup serves every kind, since a software renderer runs all of the branches.
    vec2 radial = place.xy * inversesqrt(length(place.xy) + 1e-4) * 0.09 + mark.zw;
    float ragged = texture(clouds, mark.x == SCORCH ? radial : place.zw / 37.0).b - 0.5;
    if (mark.x == SCORCH) {
        float burn = saturate((1.0 - length(place.xy)) * (1.9 + ragged * 3.0) - 0.1);
        pixel = vec4(0.13, 0.13, 0.15, 1.0) * (burn * burn * mark.y);
        return;
    }
    if (mark.x == SHADE) {
        pixel = vec4(film(SKYLIGHT * 0.55), 1.0) * (smoothstep(0.0, 0.45, (1.0 - length(place.xy)) * (1.0 + ragged)) * mark.y);
        return;
    }
    float here = depth(place.xy, ragged), sunward = depth(place.xy + TO_SUN.xy * 0.35, ragged);
    vec3 shaded = film(SKYLIGHT * 0.5), sunny = film(SKYLIGHT + SUNLIGHT * 0.3);
    pixel = vec4(mix(shaded, sunny, sunward * 0.7), 1.0) * (here * mark.y);
}
#endif
