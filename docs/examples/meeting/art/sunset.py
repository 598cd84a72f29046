"""A low sun that casts shadows, a haze, and a sky to match."""

from panda3d.core import AmbientLight, DirectionalLight, Shader

from art.shapes import ball, node_of

VERTEX = """#version 120
uniform mat4 p3d_ModelViewProjectionMatrix, p3d_ModelViewMatrix, p3d_ModelMatrix;
uniform struct { sampler2DShadow shadowMap; mat4 shadowViewMatrix; } p3d_LightSource[1];
attribute vec4 p3d_Vertex, p3d_Color;
attribute vec3 p3d_Normal;
varying vec3 paint, normal, place;
varying vec4 shadow;
void main() {
    gl_Position = p3d_ModelViewProjectionMatrix * p3d_Vertex;
    paint = p3d_Color.rgb;
    normal = normalize(mat3(p3d_ModelMatrix) * p3d_Normal);
    place = (p3d_ModelMatrix * p3d_Vertex).xyz;
    shadow = p3d_LightSource[0].shadowViewMatrix * p3d_ModelViewMatrix * (p3d_Vertex + vec4(p3d_Normal * 0.05, 0));
}"""
FRAGMENT = """#version 120
uniform struct { sampler2DShadow shadowMap; mat4 shadowViewMatrix; } p3d_LightSource[1];
uniform mat4 p3d_ViewMatrixInverse;
uniform vec3 to_sun;
uniform float is_sky;
varying vec3 paint, normal, place;
varying vec4 shadow;
void main() {
    vec3 sight = place - p3d_ViewMatrixInverse[3].xyz, way = normalize(sight);
    float glare = max(dot(way, to_sun), 0.0), lit = 0.0;
    vec3 haze = mix(vec3(0.93, 0.74, 0.66), vec3(1.0, 0.86, 0.6), glare * glare);
    vec3 sky = mix(haze, vec3(0.36, 0.53, 0.78), smoothstep(0.02, 0.5, way.z)) + 0.5 * pow(glare, 90.0);
    for (int tap = 0; tap < 4; tap++) {
        vec2 offset = (vec2(mod(tap, 2), tap / 2) - 0.5) / 1500.0;
        lit += shadow2D(p3d_LightSource[0].shadowMap, shadow.xyz + vec3(offset, -0.0003)).r / 4.0;
    }
    lit = mix(lit, 1.0, smoothstep(0.45, 0.5, max(abs(shadow.x - 0.5), abs(shadow.y - 0.5))));
    vec3 light = mix(vec3(0.42, 0.34, 0.3), vec3(0.36, 0.42, 0.6), 0.5 + 0.5 * normal.z);
    light += vec3(0.3, 0.26, 0.3) * max(dot(normal, vec3(0.5, 0.85, 0.1)), 0.0);  // keeps faces out of the dark
    light += vec3(1.35, 0.88, 0.42) * lit * max(dot(normal, to_sun), 0.0);
    vec3 colour = mix(paint * sqrt(light), haze, 0.82 * (1.0 - exp(-pow(length(sight) / 95.0, 1.3))));
    gl_FragColor = vec4(mix(colour, sky, is_sky), 1);
}"""


def light_the_scene(render):
    sun = render.attach_new_node(DirectionalLight("sun"))
    sun.set_pos(-50, -20, 26)
    sun.look_at(0, 3, 0)
    sun.node().set_shadow_caster(True, 2048, 2048)
    sun.node().get_lens().set_film_size(38, 22)
    sun.node().get_lens().set_near_far(10, 100)
    ambient = render.attach_new_node(AmbientLight("sky"))  # for a renderer with no shaders
    ambient.node().color = 0.5, 0.5, 0.6, 1
    render.set_light(sun)
    render.set_light(ambient)
    render.set_shader(Shader.make(Shader.SL_GLSL, VERTEX, FRAGMENT))
    render.set_shader_inputs(to_sun=-sun.get_quat().get_forward(), is_sky=0.0)
    sky = node_of(ball((0, 0, 0), -400, "#edbda8"), "sky")
    sky.reparent_to(render)
    sky.set_shader_input("is_sky", 1.0)
