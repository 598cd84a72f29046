// Each particle is worked out from its burst's age and seed. particles.py lays out the two tables.
// With SOFT it draws smoke and flares, and with HOT fire and flames too. Otherwise it draws sparks and chunks.
#include "light.glsl"
const int GROUP = 8;
const float SMOKE = 0.0, FIRE = 1.0, SPARK = 2.0, FLARE = 3.0, CHUNK = 4.0, FLAME = 5.0;

varying vec4 corner;  // −1 to 1 on the quad, then the place in the texture
varying vec4 within;  // the place in the whole burst, in its radii; the height above the floor; and the depth in metres
flat varying vec4 lit, dim;  // the sunny and the shaded colour; alpha is opacity, and heat
flat varying vec4 state;  // kind, fraction of life gone, and the way to the sun on the quad
flat varying vec4 extra;  // how much of the side that is seen is sunny; 1 over its size; its place in the turbulence

#ifdef VERTEX
uniform samplerBuffer bursts, styles;

void main() {
    int row = gl_InstanceID * 4;
    vec4 origin = texelFetch(bursts, row), push = texelFetch(bursts, row + 1), burst = texelFetch(bursts, row + 2);
    vec2 numbering = texelFetch(bursts, row + 3).xy;  // the first index, and the step
    int index = int(numbering.x + p3d_Vertex.z * numbering.y), style = int(burst.w) * 7;
    vec4 timing = texelFetch(styles, style), sizes = texelFetch(styles, style + 1);
    vec4 throwing = texelFetch(styles, style + 4), drift = texelFetch(styles, style + 5);
    vec2 birth = texelFetch(styles, style + 6).xy;
    float kind = timing.x, scale = push.w, order = float(index) / timing.y;

    bool loops = timing.w < 0.0;
    float age = origin.w - order * (loops ? timing.z : timing.w);
    int again = loops ? int(max(age, 0.0) / timing.z) : 0;
    age -= float(again) * timing.z;
    vec4 a = random4(index + again * 613, int(burst.z)), b = random4(int(burst.z) + 31, index + again * 613 + 977);
    bool is_alone = timing.y < 1.5;
    float gone = age / (timing.z * (is_alone || loops ? 1.0 : 0.6 + 0.4 * a.w));
    if (burst.x <= 0.0 || order >= 1.0 || gone < 0.0 || gone >= 1.0) {
        gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
        return;
    }

    float rise = burst.y > -1e5 ? a.y : a.y * 2.0 - 1.0;  // with a floor, nothing is thrown down
    float turn = (birth.y > 0.5 ? float(index) * 0.618 + a.x * 0.05 : a.x) * TAU;  // a ring has no gaps
    vec3 way = vec3(vec2(cos(turn), sin(turn)) * sqrt(1.0 - rise * rise * (birth.y > 0.5 ? 0.3 : 1.0)), rise);
    vec3 velocity = way * throwing.xyz * mix(birth.y, 1.0, a.z) * scale + push.xyz * (is_alone ? 1.0 : 0.4 + 0.6 * b.w);
    float slowed = exp(-throwing.w * age);
    vec3 centre = origin.xyz + way * birth.x * b.z * scale + drift.xyz * age;
    centre += velocity * (1.0 - slowed) / throwing.w - vec3(0.0, 0.0, 0.5 * drift.w * age * age);

    float range = distance(centre, EYE), left = 1.0 - gone;
    float size = mix(sizes.y, sizes.x, left * left * (loops ? 1.0 : left)) * scale * (is_alone ? 1.0 : 0.55 + 0.1 * numbering.y + 0.7 * b.x);
    float drawn = max(size, range * PIXEL_ANGLE * max(sizes.w * PICTURE.y / 720.0, SOFT > 0 ? 1.6 : 0.8));
    vec4 colour = mix(texelFetch(styles, style + 2), texelFetch(styles, style + 3), gone);
    float opacity = colour.a * burst.x * (sizes.w > 0.0 ? 1.0 : size / drawn);

    float spin = kind == FLARE ? 0.0 : b.y * TAU + (b.x - 0.5) * age * (kind == CHUNK ? 14.0 : 0.9);
    vec2 axis = vec2(cos(spin), sin(spin));
    float stretch = 1.0;
    if (sizes.z > 0.0) {
        vec3 moving = velocity * slowed + drift.xyz - vec3(0.0, 0.0, drift.w * age);
        vec2 seen = vec2(dot(moving, EYE_RIGHT), dot(moving, EYE_UP)) + 0.0001;
        axis = normalize(seen);
        stretch += length(seen) * (kind == FLAME ? sizes.z : min(sizes.z, age)) / (2.0 * drawn);
    }
    vec3 along = EYE_RIGHT * axis.x + EYE_UP * axis.y, across = EYE_UP * axis.x - EYE_RIGHT * axis.y;
    float trailing = kind == FLAME ? 1.0 - stretch : stretch - 1.0;  // a flame leads its root, and a spark trails its head
    vec3 point = centre + (along * (p3d_Vertex.x * stretch - trailing) + across * p3d_Vertex.y) * drawn;

    vec4 haze = haze_at(centre, 1.0);
    lit = dim = vec4(colour.rgb, 0.0);
    if (kind == SMOKE || kind == FIRE || kind == CHUNK) {
        vec3 albedo = colour.rgb * colour.rgb;
        vec3 ambient = SKYLIGHT * 1.1 + BOUNCE * 0.15 + flashes_on(centre, normalize(frame[FIRST_FLASH].xyz - centre + 0.01)) * 0.4;
        float veil = haze.a * (kind == FIRE ? 0.6 : 1.0);
        float exposed = is_alone ? 0.0 : dot(way, TO_SUN + vec3(0.0, 0.0, 0.6)) * a.z;  // the cloud shades itself
        lit.rgb = mix(film(albedo * (ambient + SUNLIGHT * (1.0 + 0.4 * exposed))), haze.rgb, veil);
        dim.rgb = mix(film(albedo * (ambient * 0.52 + SUNLIGHT * 0.12 * saturate(exposed))), haze.rgb, veil);
        dim.a = kind == FIRE ? max(1.78 - gone * (loops ? 1.7 : 1.1 + 1.0 * b.z) - sqrt(gone) * 1.22, 0.0) : 0.0;
        opacity *= saturate(left * (kind == CHUNK ? 8.0 : 2.2)) * saturate(age * (loops ? 5.0 : 24.0) + 0.3);
        opacity *= saturate(range / drawn * 0.8 - 0.9);  // thins out before it can fill the lens
    } else {
        opacity *= kind == FLARE ? left : saturate(left * 3.0) * (kind == FLAME ? saturate(gone * 5.0) : 1.0);
    }
    lit.a = opacity;
    state = vec4(kind, gone, dot(TO_SUN + vec3(0.0, 0.0, 0.5), along), dot(TO_SUN + vec3(0.0, 0.0, 0.5), across));
    corner = vec4(p3d_Vertex.xy, (p3d_Vertex.xy * 0.5 + 0.5 + step(0.5, vec2(a.w, b.w))) * 0.5);

    // The heat of a fire is laid over the burst as a whole, or each puff would glow by itself like popcorn.
    float spread = (birth.x + throwing.x * (1.0 - exp(-throwing.w * origin.w)) / throwing.w) * scale + drawn;
    spread += length(push.xyz) * (1.0 - slowed) / throwing.w * 0.6;
    vec3 offset = (point - origin.xyz - drift.xyz * age - push.xyz * 0.7 * (1.0 - slowed) / throwing.w) / spread;
    within.xy = kind == FLAME ? p3d_Vertex.yx * vec2(1.0, stretch * 0.7) * 0.3 : vec2(dot(offset, EYE_RIGHT), dot(offset, EYE_UP));
    within.z = (point.z - burst.y) / (drawn * 0.45) + (kind == SMOKE || kind == FIRE ? 0.0 : 1.0);
    extra.xy = vec2(0.5 + 0.14 * dot(EYE - centre, TO_SUN) / range, (kind == FLARE ? 4.0 : 2.6) / drawn);
    extra.zw = kind == FLAME ? b.xy - vec2(0.0, age * 0.4) : burst.z * 0.37 + b.xy * 0.025 - vec2(0.0, origin.w * 0.07);

    // Drawn a little nearer than it is, so that what it springs from does not cut it in half.
    vec4 place = on_screen(mix(point, EYE, min(drawn * (kind == FLARE ? 1.5 : 0.6) / range, 0.5)));
    within.w = place.w;
    gl_Position = opacity > 0.004 ? place : vec4(2.0, 2.0, 2.0, 1.0);
}

#elif SOFT
#include "soft.glsl"
uniform sampler2D billows;

vec3 flame(float heat) {
    return clamp(vec3(0.1 + heat * 1.7, 0.07 + heat * (0.42 + heat * 0.42), 0.06 + heat * heat * (0.28 + heat * 0.08)), 0.0, 1.0);
}

void main() {
    float kind = state.x, opacity = lit.a * saturate(within.z) * saturate((world_depth(vec2(0.0)) - within.w) * extra.y);
    vec4 puff = texture(billows, corner.zw);
#if HOT
    float turbulence = textureLod(billows, within.xy * 0.42 + extra.zw, 0.0).b - 0.5;
#endif
    if (kind == FLARE) {
        float core = saturate(1.0 - dot(corner.xy, corner.xy));
        float rays = saturate(1.0 - abs(corner.x * corner.y) * 60.0) * core * core;
        float glow = max(core * core * core * core, rays * 0.5);
        pixel = vec4(lit.rgb + glow * glow * glow * 0.7, 0.85) * (glow * opacity);
#if HOT
    } else if (kind == FLAME) {
        float up = corner.x * 0.5 + 0.5, off = corner.y + turbulence * up * 2.2;
        float tongue = (1.0 - off * off * (1.0 + up * 3.0)) * saturate(up * 5.0) - up * 0.75 + turbulence * 1.1 - state.y * 0.25;
        tongue *= saturate((0.92 - length(corner.xy)) * 7.0);
        pixel = vec4(flame(0.3 + tongue * 0.72), 0.85) * (saturate(tongue * 3.5) * opacity);
#endif
    } else {
        vec3 colour = mix(dim.rgb, lit.rgb, saturate(extra.x + dot(puff.rg - 0.5, state.zw) * 2.0 + min(within.z * 0.12 - 0.35, 0.0)));
        float body = puff.a - (0.25 + state.y * 0.6) * (1.0 - puff.b);
#if HOT
        float heat = dim.a * (0.85 + turbulence * 1.5 + (puff.a - 0.8) * 0.3 - dot(within.xy, within.xy) * 0.5 - within.y * 0.2);
        heat += (turbulence * 0.5 - 0.1 - length(puff.rg - 0.5) * 0.25) * saturate(dim.a * 6.0);
        heat -= saturate(0.56 - puff.b) * 1.0;  // soot in the folds gives the fire edges
        colour = mix(colour, flame(heat), saturate(heat * 4.0));
#endif
        pixel = vec4(colour, 1.0) * (smoothstep(0.0, 0.9, body) * opacity);
    }
}

#else
void main() {
    vec2 p = corner.xy;
    float opacity = lit.a * saturate(within.z), core = saturate(1.0 - dot(p, p));
    float cover = saturate((0.6 - max(max(abs(p.x + p.y * 0.3), abs(p.y) * 1.3), dot(p, vec2(-0.7, 0.9)))) * 14.0);
    vec3 facet = mix(dim.rgb, lit.rgb, saturate(0.65 + 0.4 * dot(sign(p + p.yx * 0.4), state.zw)));
    pixel = (state.x == CHUNK ? vec4(facet, 1.0) * cover : vec4(lit.rgb + core * core * core * 0.7, 0.85) * core) * opacity;
}
#endif
