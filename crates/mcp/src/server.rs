//! The protocol's side: what the server offers, and its prompts.

use rmcp::handler::server::router::tool::ToolRouter;
use rmcp::model::{
    GetPromptRequestParams, GetPromptResponse, GetPromptResult, Implementation, ListPromptsResult,
    PaginatedRequestParams, Prompt, PromptArgument, PromptMessage, Role, ServerCapabilities, ServerConfig,
};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer, ServerHandler, tool_handler};
use zk_wiki::Agent;

pub(crate) struct Server {
    pub(crate) agent: Agent,
    tools: ToolRouter<Self>,
}

impl Server {
    pub(crate) fn new(agent: Agent) -> Self {
        let tools = if agent.is_read_only() { Self::reading() } else { Self::reading() + Self::writing() };
        Self { agent, tools }
    }
}

#[tool_handler(router = self.tools)]
impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().enable_prompts().build())
            .with_server_info(Implementation::new("zkwiki", env!("CARGO_PKG_VERSION")))
            .with_instructions(self.agent.instructions())
    }

    async fn list_prompts(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListPromptsResult, ErrorData> {
        let listed = |prompt: zk_wiki::vault::Prompt| {
            let blanks =
                prompt.blanks.into_iter().map(|blank| PromptArgument::new(blank).with_required(true)).collect();
            Prompt::new(prompt.name, Some(prompt.title), Some(blanks))
        };
        Ok(ListPromptsResult::with_all_items(self.agent.prompts().into_iter().map(listed).collect()))
    }

    async fn get_prompt(
        &self,
        request: GetPromptRequestParams,
        _: RequestContext<RoleServer>,
    ) -> Result<GetPromptResponse, ErrorData> {
        let prompt = self.agent.prompts().into_iter().find(|prompt| prompt.name == request.name);
        let prompt = prompt.ok_or_else(|| ErrorData::invalid_params("there is no prompt of that name", None))?;
        let text = prompt.filled(|blank| Some(request.arguments.as_ref()?.get(blank)?.as_str()?.to_owned()));
        Ok(GetPromptResult::new(vec![PromptMessage::new_text(Role::User, text)]).into())
    }
}
