# The default rules. Name a policy of your own with POLICY_FILE in .env.
{}
