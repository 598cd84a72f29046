// Blown snow: a box of flakes that wraps round the eye. Each is drawn out along its motion past the lens.
#include "light.glsl"
const float BOX = 36.0, SHUTTER = 0.011, RADIUS = 0.018;  // m, s, m
varying vec3 flake;  // −1 to 1 on it, and its opacity

#ifdef VERTEX
uniform vec3 wind, motion[1];

void main() {
    vec4 chance = random4(int(p3d_Vertex.z), 11 + gl_InstanceID);
    vec3 velocity = wind * (1.0 + chance.w) - vec3(0.0, 0.0, 1.2);
    vec3 middle = EYE + cross(EYE_UP, EYE_RIGHT) * BOX * 0.45;
    vec3 offset = (fract(chance.xyz + (velocity * TIME - middle) / BOX) - 0.5) * BOX;
    vec3 centre = middle + offset, run = (velocity - motion[0]) * SHUTTER;
    float range = distance(centre, EYE), radius = max(RADIUS, range * PIXEL_ANGLE * 0.9);
    vec3 ray = (centre - EYE) / range, across = normalize(cross(ray, run) + 1e-5), along = cross(across, ray);
    flake = vec3(p3d_Vertex.xy, saturate(3.0 - length(offset) * 6.0 / BOX) * saturate(range * 0.4 - 0.8) * RADIUS / radius);
    gl_Position = on_screen(centre + (run + along * radius) * p3d_Vertex.x + across * radius * p3d_Vertex.y);
}

#else
void main() { pixel = vec4(0.95, 0.96, 0.96, 1.0) * (saturate(1.0 - dot(flake.xy, flake.xy)) * flake.z * 0.8); }
#endif
