//! The commands that show what a vault holds.

use clap::{Args, Subcommand, ValueEnum};

use super::Scope;
use super::asking::Filter;

#[derive(Debug, Subcommand)]
pub(crate) enum Reading {
    /// List the sources
    #[command(
        after_help = "Examples:\n  zkwiki list --sort added --limit 10\n  zkwiki list tide --year 2015- --status raw"
    )]
    List(List),
    /// Show one source, with what it cites, what cites it and what is like it
    #[command(after_help = "Example:\n  zkwiki show ash2019")]
    Show {
        /// The source's citekey, its slug, or the start of that
        source: String,
        #[command(flatten)]
        scope: Scope,
    },
    /// Count what the vault holds, and say what waits for you
    #[command(after_help = "Example:\n  zkwiki status")]
    Status {
        #[command(flatten)]
        scope: Scope,
    },
    /// Read the vault in a browser, with each claim beside its highlighted page
    #[command(after_help = "Examples:\n  zkwiki serve\n  zkwiki serve --private --port 8080")]
    Serve(Serve),
}

#[derive(Debug, Args)]
pub(crate) struct List {
    /// Words of the title, the authors, the venue or the citekey
    words: Vec<String>,
    /// The order
    #[arg(long, value_name = "KEY", default_value = "author")]
    sort: Sort,
    /// Turn the order round
    #[arg(long)]
    reverse: bool,
    /// The most sources
    #[arg(long, value_name = "N")]
    limit: Option<usize>,
    #[command(flatten)]
    choice: Choice,
}

/// Which sources are meant.
#[derive(Debug, Args)]
pub(crate) struct Choice {
    #[command(flatten)]
    scope: Scope,
    #[command(flatten)]
    filter: Filter,
    /// Keep sources with this status in their record: raw, reviewed or cited
    #[arg(long, value_name = "STATUS", help_heading = "Filters")]
    status: Option<String>,
    /// Keep retired sources
    #[arg(long, help_heading = "Filters")]
    retired: bool,
    /// Keep sources that are not retired
    #[arg(long, conflicts_with = "retired", help_heading = "Filters")]
    current: bool,
    /// Keep sources that are only pointed to, such as a library's entries without a file
    #[arg(long, help_heading = "Filters")]
    no_file: bool,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Sort {
    /// By first author, then by year
    Author,
    /// By title
    Title,
    /// The latest year first
    Year,
    /// The last added first
    Added,
}

#[derive(Debug, Args)]
pub(crate) struct Serve {
    /// The port on 127.0.0.1; 0 takes any free one [default: 7457, if it is free]
    #[arg(long, value_name = "N")]
    pub(crate) port: Option<u16>,
    #[command(flatten)]
    pub(crate) scope: Scope,
    /// Show the text files in deliverable/ too; they are still never searched
    #[arg(long)]
    pub(crate) manuscript: bool,
}

impl List {
    pub(crate) fn options(self) -> zk_wiki::List {
        let mut list = self.choice.options();
        list.words = self.words;
        list.sort = match self.sort {
            Sort::Author => zk_wiki::Sort::Author,
            Sort::Title => zk_wiki::Sort::Title,
            Sort::Year => zk_wiki::Sort::Year,
            Sort::Added => zk_wiki::Sort::Added,
        };
        list.reverse = self.reverse;
        list.limit = self.limit;
        list
    }
}

impl Choice {
    pub(crate) fn options(self) -> zk_wiki::List {
        let mut list = zk_wiki::List::default();
        list.side = self.scope.side();
        list.filter = self.filter.options();
        list.status = self.status;
        list.retired = (self.retired || self.current).then_some(self.retired);
        list.has_original = self.no_file.then_some(false);
        list
    }
}
