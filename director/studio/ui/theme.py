"""The studio's colours, fonts and spacing."""

from pathlib import Path

import imgui_bundle
from imgui_bundle import imgui

FONT_SIZE = 14.0  # pixels, in a window 720 high
ICON, SMALL, LARGE = 0.8, 0.93, 1.35  # of that size
_FONTS = Path(imgui_bundle.__file__).parent / "assets" / "fonts"


def colour(rgb: int, opacity: float = 1.0) -> int:
    """Pack 0xRRGGBB and an opacity into ImGui's colour format."""
    return imgui.IM_COL32(rgb >> 16, rgb >> 8 & 0xFF, rgb & 0xFF, round(opacity * 255))


def faded(packed: int, opacity: float) -> int:
    return packed & 0xFFFFFF | round(opacity * 255) << 24


WELL = colour(0x121418)
STRIPE = colour(0x171A1F)
PANEL = colour(0x1D2027)
POPUP = colour(0x242831)
RAISED = colour(0x2B2F39)
HOVERED = colour(0x3A404D)
RULE = colour(0x30353F)
TEXT = colour(0xE6E9EF)
DIM = colour(0xA0A8B8)
FAINT = colour(0x6B7484)
ACCENT = colour(0x4C9AFF)
CHOSEN = colour(0x2A62B0)
PLAYHEAD = colour(0xFF5A52)
GOOD = colour(0x55C987)
BAD = colour(0xFF6B6B)
ALARM = colour(0x4A1D22)
CUE = colour(0xF2C14E)
SUBJECT = colour(0x5B4E94)
CLAIM = colour(0x3B4656)
RADIO = colour(0x1F4A3B)
SHOT = colour(0x7A4468)
RAIL = colour(0xFF8FD0)
CLIP = colour(0x3F6B4A)
KEY = colour(0x6FD6E0)
GHOST = colour(0xB9C4FF)
SELECTED = colour(0xFFD98A)
CAUTION = colour(0x453814)
KINDS = {
    "fixed": colour(0x3A6BB0),
    "elastic": colour(0x23867F),
    "gated": colour(0xB06F26),
    "clip": colour(0x8852A8),
    "nested": colour(0x5A6474),
}
CURVES = (colour(0xFF8A5C), GOOD, ACCENT, CUE, colour(0xC792EA), colour(0x6FD6E0))

_WIDGET_COLOURS = {
    TEXT: ("text",),
    DIM: ("text_disabled",),
    PANEL: ("window_bg",),
    WELL: ("frame_bg",),
    POPUP: ("popup_bg",),
    RULE: ("border", "separator"),
    RAISED: ("button", "frame_bg_hovered", "frame_bg_active", "header", "scrollbar_grab"),
    HOVERED: ("button_hovered", "header_hovered", "scrollbar_grab_hovered"),
    CHOSEN: ("button_active", "header_active", "plot_histogram"),
    ACCENT: ("check_mark", "slider_grab", "text_link"),
    colour(0, 0.0): ("scrollbar_bg", "child_bg", "modal_window_dim_bg"),
}


def apply_theme() -> None:
    io = imgui.get_io()
    io.set_ini_filename(None)
    io.font_default = io.fonts.add_font_from_file_ttf(str(_FONTS / "Roboto" / "Roboto-Regular.ttf"), FONT_SIZE)
    icons = imgui.ImFontConfig()
    icons.merge_mode = True
    io.fonts.add_font_from_file_ttf(str(_FONTS / "Font_Awesome_6_Free-Solid-900.otf"), FONT_SIZE * ICON, icons)
    style = imgui.get_style()
    for packed, names in _WIDGET_COLOURS.items():
        for name in names:
            style.set_color_(getattr(imgui.Col_, name), imgui.color_convert_u32_to_float4(packed))
    style.window_border_size = 0.0
    style.frame_rounding = style.popup_rounding = style.grab_rounding = 3.0


def scale_to(width: float, height: float) -> None:
    """Scale text and spacing with the window, but more slowly, so that a large window also shows more."""
    scale = max(min(width / 1280, height / 720), 0.75) ** 0.65
    style = imgui.get_style()
    size = round(FONT_SIZE * scale)
    style.font_scale_main = size / FONT_SIZE
    style.window_padding = imgui.ImVec2(round(size * 0.75), round(size * 0.45))
    style.frame_padding = imgui.ImVec2(round(size * 0.6), round(size * 0.3))
    style.item_spacing = imgui.ImVec2(round(size * 0.5), round(size * 0.36))
    style.scrollbar_size = round(size * 0.7)
