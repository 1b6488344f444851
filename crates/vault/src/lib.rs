//! The zkwiki vault.
