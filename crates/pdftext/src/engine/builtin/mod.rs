//! The pure Rust engine: hayro parses objects and fonts and renders; the walk through a page's content is ours,
//! since it needs font names and limits, and no colour profiles or outlines.

mod font;
mod state;
mod text;
mod walk;

use hayro::hayro_interpret::InterpreterSettings;
use hayro::hayro_syntax::Pdf;
use hayro::kurbo::Affine;
use hayro::vello_cpu::color::palette::css::WHITE;
use hayro::vello_cpu::{Pixmap, RasterizerSettings, RenderContext, Resources, TargetInit};
use hayro::{RenderCache, RenderSettings};

use super::{PageSource, contained};
use crate::Error;
use crate::budget::Budget;
use crate::catalog::Structure;
use crate::raster::{Raster, View};
use crate::raw::RawPage;

/// What a walk through a page is for. Before rendering, it also holds the images against the limits.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    Text,
    Rendering,
}

/// Reads pages on one thread, and keeps their fonts.
pub(crate) struct Reader<'a> {
    file: &'a Pdf,
    budget: &'a Budget<'a>,
    structure: &'a Structure,
    fonts: font::Fonts<'a>,
    render_cache: RenderCache<'a>,
}

impl<'a> Reader<'a> {
    pub(crate) fn new(file: &'a Pdf, budget: &'a Budget<'a>, structure: &'a Structure) -> Self {
        Self { file, budget, structure, fonts: font::Fonts::default(), render_cache: RenderCache::new() }
    }

    /// Reads a page, or says which limit it goes past.
    pub(crate) fn walk(&mut self, index: usize, purpose: Purpose) -> Result<RawPage, Error> {
        let page = &self.file.pages()[index];
        contained(|| walk::Walk::page(self, page, purpose)).unwrap_or_else(|| {
            self.fonts = font::Fonts::default();
            let (width, height) = page.render_dimensions();
            Ok(RawPage { width, height, damaged: true, ..RawPage::default() })
        })
    }
}

impl PageSource for Reader<'_> {
    fn read(&mut self, index: usize) -> Result<RawPage, Error> {
        self.walk(index, Purpose::Text)
    }

    fn render(&mut self, index: usize, view: View) -> Option<Raster> {
        let page = &self.file.pages()[index];
        let transform = Affine::scale(view.scale.into())
            * Affine::translate((f64::from(-view.rect.x0), f64::from(-view.rect.y0)))
            * Affine::new(page.initial_transform(true).as_coeffs());
        contained(|| {
            let mut context = RenderContext::new(view.width, view.height);
            let settings = (InterpreterSettings::default(), RenderSettings::default());
            hayro::render_into(page, &self.render_cache, &settings.0, &settings.1, &mut context, transform);
            context.flush();
            let mut pixmap = Pixmap::new(view.width, view.height);
            let on_white = RasterizerSettings { target_init: TargetInit::Clear(WHITE), ..Default::default() };
            context.render_with(&mut pixmap, &mut Resources::default(), on_white);
            Raster::from_rgba(view, pixmap.data_as_u8_slice())
        })
    }
}
